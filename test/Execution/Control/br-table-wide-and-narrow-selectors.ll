; Dense switches on i64, i128 and i5 take the default when only the high bits of the selector differ.
; FLAGS:
; RUN: %check %s

define i32 @on64(i64 %x) noinline {
  switch i64 %x, label %other [i64 0, label %c0 i64 1, label %c1 i64 2, label %c2 i64 3, label %c3 i64 4, label %c4]
c0:
  ret i32 10
c1:
  ret i32 11
c2:
  ret i32 14
c3:
  ret i32 19
c4:
  ret i32 26
other:
  ret i32 -1
}

define i32 @far(i64 %x) noinline {
  switch i64 %x, label %other [i64 1099511627774, label %c0 i64 1099511627775, label %c1 i64 1099511627776, label %c2 i64 1099511627777, label %c3 i64 1099511627778, label %c4]
c0:
  ret i32 10
c1:
  ret i32 11
c2:
  ret i32 14
c3:
  ret i32 19
c4:
  ret i32 26
other:
  ret i32 -1
}

define i32 @on128(i128 %x) noinline {
  switch i128 %x, label %other [i128 1, label %c0 i128 2, label %c1 i128 3, label %c2 i128 4, label %c3 i128 5, label %c4]
c0:
  ret i32 10
c1:
  ret i32 11
c2:
  ret i32 14
c3:
  ret i32 19
c4:
  ret i32 26
other:
  ret i32 -1
}

define i32 @on5(i5 %x) noinline {
  switch i5 %x, label %other [i5 -2, label %c0 i5 -1, label %c1 i5 0, label %c2 i5 1, label %c3 i5 2, label %c4]
c0:
  ret i32 10
c1:
  ret i32 11
c2:
  ret i32 14
c3:
  ret i32 19
c4:
  ret i32 26
other:
  ret i32 -1
}

define i32 @narrowed(i32 %x) noinline {
  %t = trunc i32 %x to i5
  %v = call i32 @on5(i5 %t)
  ret i32 %v
}

@in1.0 = internal global i64 3
@in2.0 = internal global i64 4294967299
@in3.0 = internal global i64 -1
@in4.0 = internal global i64 1099511627776
@in5.0 = internal global i64 0
@in6.0 = internal global i128 2
@in7.0 = internal global i128 18446744073709551618
@in8.0 = internal global i32 255
@in9.0 = internal global i32 35

define i32 @check() {
check1:
  %a1.0 = load volatile i64, ptr @in1.0
  %r1 = call i32 @on64(i64 %a1.0)
  %ok1 = icmp eq i32 %r1, 19
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile i64, ptr @in2.0
  %r2 = call i32 @on64(i64 %a2.0)
  %ok2 = icmp eq i32 %r2, -1
  br i1 %ok2, label %check3, label %fail
check3:
  %a3.0 = load volatile i64, ptr @in3.0
  %r3 = call i32 @on64(i64 %a3.0)
  %ok3 = icmp eq i32 %r3, -1
  br i1 %ok3, label %check4, label %fail
check4:
  %a4.0 = load volatile i64, ptr @in4.0
  %r4 = call i32 @far(i64 %a4.0)
  %ok4 = icmp eq i32 %r4, 14
  br i1 %ok4, label %check5, label %fail
check5:
  %a5.0 = load volatile i64, ptr @in5.0
  %r5 = call i32 @far(i64 %a5.0)
  %ok5 = icmp eq i32 %r5, -1
  br i1 %ok5, label %check6, label %fail
check6:
  %a6.0 = load volatile i128, ptr @in6.0
  %r6 = call i32 @on128(i128 %a6.0)
  %ok6 = icmp eq i32 %r6, 11
  br i1 %ok6, label %check7, label %fail
check7:
  %a7.0 = load volatile i128, ptr @in7.0
  %r7 = call i32 @on128(i128 %a7.0)
  %ok7 = icmp eq i32 %r7, -1
  br i1 %ok7, label %check8, label %fail
check8:
  %a8.0 = load volatile i32, ptr @in8.0
  %r8 = call i32 @narrowed(i32 %a8.0)
  %ok8 = icmp eq i32 %r8, 11
  br i1 %ok8, label %check9, label %fail
check9:
  %a9.0 = load volatile i32, ptr @in9.0
  %r9 = call i32 @narrowed(i32 %a9.0)
  %ok9 = icmp eq i32 %r9, -1
  br i1 %ok9, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2], [3, %check3], [4, %check4], [5, %check5], [6, %check6], [7, %check7], [8, %check8], [9, %check9]
  ret i32 %which
}
