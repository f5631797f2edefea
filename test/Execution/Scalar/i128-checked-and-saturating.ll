; Checked multiply and saturating add on i128 are right at the edges of the range.
; FLAGS:
; RUN: %check %s

define i1 @overflows(i128 %a, i128 %b) noinline {
  %m = call {i128, i1} @llvm.smul.with.overflow.i128(i128 %a, i128 %b)
  %v = extractvalue {i128, i1} %m, 1
  ret i1 %v
}

define i128 @capped(i128 %a, i128 %b) noinline {
  %v = call i128 @llvm.sadd.sat.i128(i128 %a, i128 %b)
  ret i128 %v
}

@in1.0 = internal global i128 -9223372036854775808
@in1.1 = internal global i128 18446744073709551616
@in2.0 = internal global i128 9223372036854775808
@in2.1 = internal global i128 18446744073709551616
@in3.0 = internal global i128 -170141183460469231731687303715884105728
@in3.1 = internal global i128 -1
@in4.0 = internal global i128 85070591730234615865843651857942052864
@in4.1 = internal global i128 85070591730234615865843651857942052864
@in5.0 = internal global i128 -170141183460469231731687303715884105728
@in5.1 = internal global i128 -1
@in6.0 = internal global i128 18446744073709551615
@in6.1 = internal global i128 1

define i32 @check() {
check1:
  %a1.0 = load volatile i128, ptr @in1.0
  %a1.1 = load volatile i128, ptr @in1.1
  %r1 = call i1 @overflows(i128 %a1.0, i128 %a1.1)
  %ok1 = icmp eq i1 %r1, false
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile i128, ptr @in2.0
  %a2.1 = load volatile i128, ptr @in2.1
  %r2 = call i1 @overflows(i128 %a2.0, i128 %a2.1)
  %ok2 = icmp eq i1 %r2, true
  br i1 %ok2, label %check3, label %fail
check3:
  %a3.0 = load volatile i128, ptr @in3.0
  %a3.1 = load volatile i128, ptr @in3.1
  %r3 = call i1 @overflows(i128 %a3.0, i128 %a3.1)
  %ok3 = icmp eq i1 %r3, true
  br i1 %ok3, label %check4, label %fail
check4:
  %a4.0 = load volatile i128, ptr @in4.0
  %a4.1 = load volatile i128, ptr @in4.1
  %r4 = call i128 @capped(i128 %a4.0, i128 %a4.1)
  %ok4 = icmp eq i128 %r4, 170141183460469231731687303715884105727
  br i1 %ok4, label %check5, label %fail
check5:
  %a5.0 = load volatile i128, ptr @in5.0
  %a5.1 = load volatile i128, ptr @in5.1
  %r5 = call i128 @capped(i128 %a5.0, i128 %a5.1)
  %ok5 = icmp eq i128 %r5, -170141183460469231731687303715884105728
  br i1 %ok5, label %check6, label %fail
check6:
  %a6.0 = load volatile i128, ptr @in6.0
  %a6.1 = load volatile i128, ptr @in6.1
  %r6 = call i128 @capped(i128 %a6.0, i128 %a6.1)
  %ok6 = icmp eq i128 %r6, 18446744073709551616
  br i1 %ok6, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2], [3, %check3], [4, %check4], [5, %check5], [6, %check6]
  ret i32 %which
}
