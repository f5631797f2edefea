; tailcc functions with different parameter counts call each other in constant stack.
; FLAGS: -mattr=+tail-call
; RUN: %check %s

define tailcc i32 @count(i32 %n, i32 %acc) noinline {
  %end = icmp eq i32 %n, 0
  br i1 %end, label %stop, label %go
go:
  %m = sub i32 %n, 1
  %v = musttail call tailcc i32 @step(i32 %m, i32 %acc, i32 3)
  ret i32 %v
stop:
  ret i32 %acc
}

define tailcc i32 @step(i32 %n, i32 %acc, i32 %by) noinline {
  %a = add i32 %acc, %by
  %v = musttail call tailcc i32 @count(i32 %n, i32 %a)
  ret i32 %v
}

define i32 @run(i32 %n) noinline {
  %v = call tailcc i32 @count(i32 %n, i32 0)
  ret i32 %v
}

@in1.0 = internal global i32 500000

define i32 @check() {
check1:
  %a1.0 = load volatile i32, ptr @in1.0
  %r1 = call i32 @run(i32 %a1.0)
  %ok1 = icmp eq i32 %r1, 1500000
  br i1 %ok1, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1]
  ret i32 %which
}
