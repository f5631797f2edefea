; A test whose two outcomes lead to the same block is a plain jump.
; RUN: %check %s

define i32 @count(i32 %n) noinline {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %latch], [%next, %latch]
  %next = add i32 %i, 1
  %end = icmp eq i32 %next, %n
  br i1 %end, label %done, label %latch
latch:
  %odd = trunc i32 %next to i1
  br i1 %odd, label %loop, label %loop
done:
  ret i32 %next
}

; These cases become a test of bits.
define i32 @same(i32 %x) noinline {
entry:
  switch i32 %x, label %done [
    i32 0, label %done
    i32 9, label %done
    i32 19, label %done
    i32 30, label %done
  ]
done:
  ret i32 %x
}

define i32 @check() {
  %five = call i32 @count(i32 5)
  %kept = call i32 @same(i32 %five)
  %result = sub i32 %kept, 5
  ret i32 %result
}
