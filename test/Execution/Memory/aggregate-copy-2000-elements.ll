; Two arrays of 2,000 elements are swapped by whole-value loads and stores.
; FLAGS:
; RUN: %check %s

@left = internal global [2000 x i16] zeroinitializer
@right = internal global [2000 x i16] zeroinitializer
define void @swap(ptr %p, ptr %q) noinline {
  %a = load [2000 x i16], ptr %p
  %b = load [2000 x i16], ptr %q
  store [2000 x i16] %b, ptr %p
  store [2000 x i16] %a, ptr %q
  ret void
}

define i16 @run(i32 %i, i16 %x) noinline {
  %p = getelementptr i16, ptr @left, i32 %i
  %q = getelementptr i16, ptr @right, i32 %i
  store i16 %x, ptr %p
  store i16 1, ptr %q
  call void @swap(ptr @left, ptr @right)
  %a = load i16, ptr %p
  %b = load i16, ptr %q
  %v = sub i16 %b, %a
  ret i16 %v
}

@in1.0 = internal global i32 0
@in1.1 = internal global i16 43
@in2.0 = internal global i32 1999
@in2.1 = internal global i16 10

define i32 @check() {
check1:
  %a1.0 = load volatile i32, ptr @in1.0
  %a1.1 = load volatile i16, ptr @in1.1
  %r1 = call i16 @run(i32 %a1.0, i16 %a1.1)
  %ok1 = icmp eq i16 %r1, 42
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile i32, ptr @in2.0
  %a2.1 = load volatile i16, ptr @in2.1
  %r2 = call i16 @run(i32 %a2.0, i16 %a2.1)
  %ok2 = icmp eq i16 %r2, 9
  br i1 %ok2, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2]
  ret i32 %which
}
