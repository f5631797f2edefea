; Callers extend i1, i8 and i16 arguments as their attributes promise, and callees may rely on it.
; FLAGS:
; RUN: %check %s

define signext i8 @combine(i1 signext %flag, i8 zeroext %u, i16 signext %s) noinline {
  %f = zext i1 %flag to i32
  %a = zext i8 %u to i32
  %b = sext i16 %s to i32
  %q = sdiv i32 %b, %a
  %t = shl i32 %q, %f
  %v = trunc i32 %t to i8
  ret i8 %v
}

define i32 @run(i32 %x) noinline {
  %f = trunc i32 %x to i1
  %u = trunc i32 %x to i8
  %s = trunc i32 %x to i16
  %r = call signext i8 @combine(i1 signext %f, i8 zeroext %u, i16 signext %s)
  %v = sext i8 %r to i32
  ret i32 %v
}

@in1.0 = internal global i32 1229187
@in2.0 = internal global i32 8355474

define i32 @check() {
check1:
  %a1.0 = load volatile i32, ptr @in1.0
  %r1 = call i32 @run(i32 %a1.0)
  %ok1 = icmp eq i32 %r1, 12
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile i32, ptr @in2.0
  %r2 = call i32 @run(i32 %a2.0)
  %ok2 = icmp eq i32 %r2, -35
  br i1 %ok2, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2]
  ret i32 %which
}
