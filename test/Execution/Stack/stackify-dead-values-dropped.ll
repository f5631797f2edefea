; Values that lose their last user when a branch turns out to be constant are not left on the stack.
; FLAGS:
; RUN: %check %s

@sink = internal global i32 0
define void @idle(i32 %x) noinline {
entry:
  %unused = load volatile i32, ptr @sink
  br label %loop
loop:
  %k = phi i64 [7, %entry], [%k1, %loop]
  %k1 = sub i64 %k, 7
  %more = icmp ne i64 %k1, 0
  br i1 %more, label %loop, label %fork
fork:
  %c = icmp ugt i32 %x, 4
  br i1 %c, label %left, label %right
left:
  br label %join
right:
  br label %join
join:
  ret void
}

define i32 @run(i32 %x) noinline {
  call void @idle(i32 %x)
  ret i32 %x
}

@in1.0 = internal global i32 9

define i32 @check() {
check1:
  %a1.0 = load volatile i32, ptr @in1.0
  %r1 = call i32 @run(i32 %a1.0)
  %ok1 = icmp eq i32 %r1, 9
  br i1 %ok1, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1]
  ret i32 %which
}
