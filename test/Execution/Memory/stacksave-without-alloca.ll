; stacksave and stackrestore work in a function that allocates nothing.
; FLAGS:
; RUN: %check %s

define i32 @framed(i32 %x) noinline {
  %slot = alloca i32
  store volatile i32 %x, ptr %slot
  %v = load volatile i32, ptr %slot
  ret i32 %v
}

define i32 @run(i32 %x) noinline {
  %mark = call ptr @llvm.stacksave.p0()
  %a = call i32 @framed(i32 %x)
  br label %later
later:
  call void @llvm.stackrestore.p0(ptr %mark)
  %b = call i32 @framed(i32 %a)
  %v = add i32 %a, %b
  ret i32 %v
}

@in1.0 = internal global i32 21

define i32 @check() {
check1:
  %a1.0 = load volatile i32, ptr @in1.0
  %r1 = call i32 @run(i32 %a1.0)
  %ok1 = icmp eq i32 %r1, 42
  br i1 %ok1, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1]
  ret i32 %which
}
