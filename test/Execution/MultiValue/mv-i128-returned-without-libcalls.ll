; An i128 returned as two results is compared and picked apart with no runtime library call.
; FLAGS: -mattr=+multivalue -target-abi=experimental-mv
; RUN: %check %s

define i128 @widen_sum(i64 %a, i64 %b) noinline {
  %x = zext i64 %a to i128
  %y = zext i64 %b to i128
  %v = add i128 %x, %y
  ret i128 %v
}

define i64 @carry_minus_bits(i64 %a, i64 %b) noinline {
  %w = call i128 @widen_sum(i64 %a, i64 %b)
  %lo = trunc i128 %w to i64
  %top = lshr i128 %w, 64
  %hi = trunc i128 %top to i64
  %n = call i64 @llvm.ctpop.i64(i64 %lo)
  %v = sub i64 %hi, %n
  ret i64 %v
}

define i1 @above(i64 %a, i64 %b) noinline {
  %w = call i128 @widen_sum(i64 %a, i64 %b)
  %v = icmp ugt i128 %w, 18446744073709551620
  ret i1 %v
}

@in1.0 = internal global i64 -1
@in1.1 = internal global i64 9
@in2.0 = internal global i64 -1
@in2.1 = internal global i64 9
@in3.0 = internal global i64 -1
@in3.1 = internal global i64 2
@in4.0 = internal global i64 -1
@in4.1 = internal global i64 8

define i32 @check() {
check1:
  %a1.0 = load volatile i64, ptr @in1.0
  %a1.1 = load volatile i64, ptr @in1.1
  %r1 = call i128 @widen_sum(i64 %a1.0, i64 %a1.1)
  %ok1 = icmp eq i128 %r1, 18446744073709551624
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile i64, ptr @in2.0
  %a2.1 = load volatile i64, ptr @in2.1
  %r2 = call i1 @above(i64 %a2.0, i64 %a2.1)
  %ok2 = icmp eq i1 %r2, true
  br i1 %ok2, label %check3, label %fail
check3:
  %a3.0 = load volatile i64, ptr @in3.0
  %a3.1 = load volatile i64, ptr @in3.1
  %r3 = call i1 @above(i64 %a3.0, i64 %a3.1)
  %ok3 = icmp eq i1 %r3, false
  br i1 %ok3, label %check4, label %fail
check4:
  %a4.0 = load volatile i64, ptr @in4.0
  %a4.1 = load volatile i64, ptr @in4.1
  %r4 = call i64 @carry_minus_bits(i64 %a4.0, i64 %a4.1)
  %ok4 = icmp eq i64 %r4, -2
  br i1 %ok4, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2], [3, %check3], [4, %check4]
  ret i32 %which
}
