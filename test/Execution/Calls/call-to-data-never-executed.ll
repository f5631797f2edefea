; A call whose target is a data object, on a path never taken, leaves the module valid.
; FLAGS:
; RUN: %check %s

@blob = global [8 x i8] zeroinitializer
define i32 @run(i32 %x) noinline {
  %never = icmp eq i32 %x, -1
  br i1 %never, label %cold, label %hot
cold:
  %w = call i32 @blob(i32 %x, double 2.0)
  ret i32 %w
hot:
  %v = add i32 %x, 1
  ret i32 %v
}

@in1.0 = internal global i32 41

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
