; A two-result function whose last block is a loop back edge, and one that never returns, both validate.
; FLAGS: -mattr=+multivalue -target-abi=experimental-mv
; RUN: %check %s

@tick = internal global i32 0
define {i32, i64} @forever() noinline {
entry:
  br label %loop
loop:
  store volatile i32 1, ptr @tick
  br label %loop
}

define {i32, i64} @search(i32 %goal) noinline {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%j, %again]
  %sq = mul i32 %i, %i
  %hit = icmp uge i32 %sq, %goal
  br i1 %hit, label %found, label %again
found:
  %w = zext i32 %sq to i64
  %t = insertvalue {i32, i64} poison, i32 %i, 0
  %both = insertvalue {i32, i64} %t, i64 %w, 1
  ret {i32, i64} %both
again:
  %j = add i32 %i, 1
  store volatile i32 %j, ptr @tick
  br label %loop
}

define i64 @run(i32 %goal) noinline {
  %never = icmp eq i32 %goal, -1
  br i1 %never, label %hang, label %work
hang:
  %h = call {i32, i64} @forever()
  %hv = extractvalue {i32, i64} %h, 1
  ret i64 %hv
work:
  %r = call {i32, i64} @search(i32 %goal)
  %v = extractvalue {i32, i64} %r, 1
  ret i64 %v
}

@in1.0 = internal global i32 50
@in2.0 = internal global i32 0

define i32 @check() {
check1:
  %a1.0 = load volatile i32, ptr @in1.0
  %r1 = call i64 @run(i32 %a1.0)
  %ok1 = icmp eq i64 %r1, 64
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile i32, ptr @in2.0
  %r2 = call i64 @run(i32 %a2.0)
  %ok2 = icmp eq i64 %r2, 0
  br i1 %ok2, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2]
  ret i32 %which
}
