; Two million direct and indirect musttail calls that return a pair run in constant stack.
; FLAGS: -mattr=+multivalue,+tail-call -target-abi=experimental-mv
; RUN: %check %s

define {i64, i32} @ping(i64 %sum, i32 %n, i32 %hops) noinline {
entry:
  %end = icmp eq i32 %n, 0
  br i1 %end, label %stop, label %go
go:
  %m = sub i32 %n, 1
  %w = zext i32 %n to i64
  %s = add i64 %sum, %w
  %r = musttail call {i64, i32} @pong(i64 %s, i32 %m, i32 %hops)
  ret {i64, i32} %r
stop:
  %t = insertvalue {i64, i32} poison, i64 %sum, 0
  %both = insertvalue {i64, i32} %t, i32 %hops, 1
  ret {i64, i32} %both
}

@next = internal global ptr @ping
define {i64, i32} @pong(i64 %sum, i32 %n, i32 %hops) noinline {
  %h = add i32 %hops, 2
  %f = load volatile ptr, ptr @next
  %r = musttail call {i64, i32} %f(i64 %sum, i32 %n, i32 %h)
  ret {i64, i32} %r
}

define i64 @rally(i32 %n) noinline {
  %r = call {i64, i32} @ping(i64 0, i32 %n, i32 0)
  %s = extractvalue {i64, i32} %r, 0
  %h = extractvalue {i64, i32} %r, 1
  %w = zext i32 %h to i64
  %v = add i64 %s, %w
  ret i64 %v
}

@in1.0 = internal global i32 3
@in2.0 = internal global i32 1000000

define i32 @check() {
check1:
  %a1.0 = load volatile i32, ptr @in1.0
  %r1 = call i64 @rally(i32 %a1.0)
  %ok1 = icmp eq i64 %r1, 12
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile i32, ptr @in2.0
  %r2 = call i64 @rally(i32 %a2.0)
  %ok2 = icmp eq i64 %r2, 500002500000
  br i1 %ok2, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2]
  ret i32 %which
}
