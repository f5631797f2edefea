; Loads, calls and a division keep their order when their users want the operands the other way round.
; FLAGS:
; RUN: %check %s

@cell = internal global i32 0
define i32 @bump(i32 %by) noinline {
  %o = load i32, ptr @cell
  %n = add i32 %o, %by
  store i32 %n, ptr @cell
  ret i32 %n
}

define i32 @load_then_call(i32 %x) noinline {
  store i32 %x, ptr @cell
  %a = call i32 @bump(i32 1)
  %old = load i32, ptr @cell
  %new = call i32 @bump(i32 10)
  %d = sub i32 %new, %old
  %v = shl i32 %d, %a
  ret i32 %v
}

define i32 @divisor_set_by_call(i32 %x) noinline {
  store i32 0, ptr @cell
  %n = call i32 @bump(i32 4)
  %d = load i32, ptr @cell
  %q = sdiv i32 %x, %d
  store i32 0, ptr @cell
  %v = sub i32 %q, %n
  ret i32 %v
}

@in1.0 = internal global i32 2
@in2.0 = internal global i32 -100

define i32 @check() {
check1:
  %a1.0 = load volatile i32, ptr @in1.0
  %r1 = call i32 @load_then_call(i32 %a1.0)
  %ok1 = icmp eq i32 %r1, 80
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile i32, ptr @in2.0
  %r2 = call i32 @divisor_set_by_call(i32 %a2.0)
  %ok2 = icmp eq i32 %r2, -29
  br i1 %ok2, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2]
  ret i32 %which
}
