; An out-of-range conversion whose result is not selected does not trap on an engine without saturating conversions.
; FLAGS: -mcpu=mvp
; RUN: %check %s

define i32 @signed_or_seven(float %x) noinline {
  %n = fptosi float %x to i32
  %m = call float @llvm.fabs.f32(float %x)
  %ok = fcmp olt float %m, 1.0e6
  %v = select i1 %ok, i32 %n, i32 7
  ret i32 %v
}

define i64 @unsigned_or_seven(double %x) noinline {
  %n = fptoui double %x to i64
  %lo = fcmp ogt double %x, -1.0
  %hi = fcmp olt double %x, 0x43F0000000000000
  %ok = and i1 %lo, %hi
  %v = select i1 %ok, i64 %n, i64 7
  ret i64 %v
}

define i32 @exact(double %x) noinline {
  %v = fptosi double %x to i32
  ret i32 %v
}

@in1.0 = internal global float 0xC00F333340000000
@in2.0 = internal global float 0x7FF8000000000000
@in3.0 = internal global float 0x46293E5940000000
@in4.0 = internal global double 0xBFE8000000000000
@in5.0 = internal global double 0xC010000000000000
@in6.0 = internal global double 0x43EFFFFFFFFFFFFF
@in7.0 = internal global double 0xC1E0000000100000

define i32 @check() {
check1:
  %a1.0 = load volatile float, ptr @in1.0
  %r1 = call i32 @signed_or_seven(float %a1.0)
  %ok1 = icmp eq i32 %r1, -3
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile float, ptr @in2.0
  %r2 = call i32 @signed_or_seven(float %a2.0)
  %ok2 = icmp eq i32 %r2, 7
  br i1 %ok2, label %check3, label %fail
check3:
  %a3.0 = load volatile float, ptr @in3.0
  %r3 = call i32 @signed_or_seven(float %a3.0)
  %ok3 = icmp eq i32 %r3, 7
  br i1 %ok3, label %check4, label %fail
check4:
  %a4.0 = load volatile double, ptr @in4.0
  %r4 = call i64 @unsigned_or_seven(double %a4.0)
  %ok4 = icmp eq i64 %r4, 0
  br i1 %ok4, label %check5, label %fail
check5:
  %a5.0 = load volatile double, ptr @in5.0
  %r5 = call i64 @unsigned_or_seven(double %a5.0)
  %ok5 = icmp eq i64 %r5, 7
  br i1 %ok5, label %check6, label %fail
check6:
  %a6.0 = load volatile double, ptr @in6.0
  %r6 = call i64 @unsigned_or_seven(double %a6.0)
  %ok6 = icmp eq i64 %r6, -2048
  br i1 %ok6, label %check7, label %fail
check7:
  %a7.0 = load volatile double, ptr @in7.0
  %r7 = call i32 @exact(double %a7.0)
  %ok7 = icmp eq i32 %r7, -2147483648
  br i1 %ok7, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2], [3, %check3], [4, %check4], [5, %check5], [6, %check6], [7, %check7]
  ret i32 %which
}
