; Direct calls with the wrong signature on a path never taken leave the module valid.
; FLAGS:
; RUN: %check %s

define i32 @twice(i32 %x) noinline {
  %v = shl i32 %x, 1
  ret i32 %v
}

define i32 @run(i32 %x) noinline {
  %never = icmp eq i32 %x, -1
  br i1 %never, label %cold, label %hot
cold:
  %few = call i32 @twice()
  %many = call i32 @twice(i32 %few, i64 2)
  %other = call double @twice(float 1.0)
  %pair = call {i32, i32} @twice(i32 %many)
  %w = extractvalue {i32, i32} %pair, 1
  ret i32 %w
hot:
  %v = call i32 @twice(i32 %x)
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
