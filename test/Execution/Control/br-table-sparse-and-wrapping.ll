; Sparse switches and switches whose range wraps round the sign bit pick the right arm.
; FLAGS:
; RUN: %check %s

define i32 @sparse(i32 %x) noinline {
  switch i32 %x, label %other [i32 3, label %c0 i32 17, label %c1 i32 29, label %c2]
c0:
  ret i32 10
c1:
  ret i32 11
c2:
  ret i32 14
other:
  ret i32 -1
}

define i32 @edge(i32 %x) noinline {
  switch i32 %x, label %other [i32 2147483646, label %c0 i32 2147483647, label %c1 i32 -2147483648, label %c2 i32 -2147483647, label %c3]
c0:
  ret i32 10
c1:
  ret i32 11
c2:
  ret i32 14
c3:
  ret i32 19
other:
  ret i32 -1
}

@in1.0 = internal global i32 17
@in2.0 = internal global i32 18
@in3.0 = internal global i32 -1
@in4.0 = internal global i32 -2147483648
@in5.0 = internal global i32 2147483647
@in6.0 = internal global i32 0

define i32 @check() {
check1:
  %a1.0 = load volatile i32, ptr @in1.0
  %r1 = call i32 @sparse(i32 %a1.0)
  %ok1 = icmp eq i32 %r1, 11
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile i32, ptr @in2.0
  %r2 = call i32 @sparse(i32 %a2.0)
  %ok2 = icmp eq i32 %r2, -1
  br i1 %ok2, label %check3, label %fail
check3:
  %a3.0 = load volatile i32, ptr @in3.0
  %r3 = call i32 @sparse(i32 %a3.0)
  %ok3 = icmp eq i32 %r3, -1
  br i1 %ok3, label %check4, label %fail
check4:
  %a4.0 = load volatile i32, ptr @in4.0
  %r4 = call i32 @edge(i32 %a4.0)
  %ok4 = icmp eq i32 %r4, 14
  br i1 %ok4, label %check5, label %fail
check5:
  %a5.0 = load volatile i32, ptr @in5.0
  %r5 = call i32 @edge(i32 %a5.0)
  %ok5 = icmp eq i32 %r5, 11
  br i1 %ok5, label %check6, label %fail
check6:
  %a6.0 = load volatile i32, ptr @in6.0
  %r6 = call i32 @edge(i32 %a6.0)
  %ok6 = icmp eq i32 %r6, -1
  br i1 %ok6, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2], [3, %check3], [4, %check4], [5, %check5], [6, %check6]
  ret i32 %which
}
