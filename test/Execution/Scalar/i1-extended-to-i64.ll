; Comparison results and truncated bits are sign- and zero-extended to i64.
; FLAGS:
; RUN: %check %s

define i64 @three_way(i64 %a, i64 %b) noinline {
  %lt = icmp slt i64 %a, %b
  %gt = icmp sgt i64 %a, %b
  %m = sext i1 %lt to i64
  %p = zext i1 %gt to i64
  %v = or i64 %m, %p
  ret i64 %v
}

define i64 @low_bit_mask(i32 %x) noinline {
  %b = trunc i32 %x to i1
  %v = sext i1 %b to i64
  ret i64 %v
}

@in1.0 = internal global i64 -9
@in1.1 = internal global i64 2
@in2.0 = internal global i64 9
@in2.1 = internal global i64 2
@in3.0 = internal global i64 2
@in3.1 = internal global i64 2
@in4.0 = internal global i32 6
@in5.0 = internal global i32 7

define i32 @check() {
check1:
  %a1.0 = load volatile i64, ptr @in1.0
  %a1.1 = load volatile i64, ptr @in1.1
  %r1 = call i64 @three_way(i64 %a1.0, i64 %a1.1)
  %ok1 = icmp eq i64 %r1, -1
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile i64, ptr @in2.0
  %a2.1 = load volatile i64, ptr @in2.1
  %r2 = call i64 @three_way(i64 %a2.0, i64 %a2.1)
  %ok2 = icmp eq i64 %r2, 1
  br i1 %ok2, label %check3, label %fail
check3:
  %a3.0 = load volatile i64, ptr @in3.0
  %a3.1 = load volatile i64, ptr @in3.1
  %r3 = call i64 @three_way(i64 %a3.0, i64 %a3.1)
  %ok3 = icmp eq i64 %r3, 0
  br i1 %ok3, label %check4, label %fail
check4:
  %a4.0 = load volatile i32, ptr @in4.0
  %r4 = call i64 @low_bit_mask(i32 %a4.0)
  %ok4 = icmp eq i64 %r4, 0
  br i1 %ok4, label %check5, label %fail
check5:
  %a5.0 = load volatile i32, ptr @in5.0
  %r5 = call i64 @low_bit_mask(i32 %a5.0)
  %ok5 = icmp eq i64 %r5, -1
  br i1 %ok5, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2], [3, %check3], [4, %check4], [5, %check5]
  ret i32 %which
}
