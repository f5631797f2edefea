; Fields at constant offsets from an indexed record are summed in a loop.
; FLAGS:
; RUN: %check %s

@rows = internal global [3 x {i32, i32, i32}] [{i32, i32, i32} {i32 1, i32 2, i32 3}, {i32, i32, i32} {i32 4, i32 5, i32 6}, {i32, i32, i32} {i32 7, i32 8, i32 9}]
define i32 @dot(ptr %rows, i32 %n) noinline {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%j, %loop]
  %t = phi i32 [0, %entry], [%t1, %loop]
  %row = getelementptr inbounds nuw {i32, i32, i32}, ptr %rows, i32 %i
  %pb = getelementptr inbounds nuw i8, ptr %row, i32 4
  %pc = getelementptr inbounds nuw i8, ptr %row, i32 8
  %b = load i32, ptr %pb
  %c = load i32, ptr %pc
  %m = mul i32 %b, %c
  %t1 = add i32 %t, %m
  %j = add nuw i32 %i, 1
  %go = icmp ult i32 %j, %n
  br i1 %go, label %loop, label %done
done:
  ret i32 %t1
}

define i32 @run(i32 %n) noinline {
  %v = call i32 @dot(ptr @rows, i32 %n)
  ret i32 %v
}

@in1.0 = internal global i32 3

define i32 @check() {
check1:
  %a1.0 = load volatile i32, ptr @in1.0
  %r1 = call i32 @run(i32 %a1.0)
  %ok1 = icmp eq i32 %r1, 108
  br i1 %ok1, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1]
  ret i32 %which
}
