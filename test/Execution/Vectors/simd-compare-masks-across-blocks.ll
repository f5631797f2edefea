; Lane masks made in one block are themselves compared lane by lane in the next.
; FLAGS: -mattr=+simd128
; RUN: %check %s

define <4 x i32> @only_first(<4 x i32> %a, <4 x i32> %b) noinline {
  %p = icmp slt <4 x i32> %a, %b
  %q = icmp ult <4 x i32> %a, %b
  br label %later
later:
  %c = icmp ugt <4 x i1> %p, %q
  br label %last
last:
  %r = zext <4 x i1> %c to <4 x i32>
  ret <4 x i32> %r
}

@in1.0 = internal global <4 x i32> <i32 -1, i32 1, i32 5, i32 2>
@in1.1 = internal global <4 x i32> <i32 1, i32 2, i32 -5, i32 2>
@got1 = internal global <4 x i32> zeroinitializer
@want1 = internal constant <4 x i32> <i32 1, i32 0, i32 0, i32 0>

define internal i1 @same_bytes(ptr %a, ptr %b, i32 %n) noinline {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %more]
  %pa = getelementptr i8, ptr %a, i32 %i
  %pb = getelementptr i8, ptr %b, i32 %i
  %x = load volatile i8, ptr %pa
  %y = load volatile i8, ptr %pb
  %eq = icmp eq i8 %x, %y
  br i1 %eq, label %more, label %done
more:
  %next = add i32 %i, 1
  %go = icmp ult i32 %next, %n
  br i1 %go, label %loop, label %done
done:
  ret i1 %eq
}

define i32 @check() {
check1:
  %a1.0 = load volatile <4 x i32>, ptr @in1.0
  %a1.1 = load volatile <4 x i32>, ptr @in1.1
  %r1 = call <4 x i32> @only_first(<4 x i32> %a1.0, <4 x i32> %a1.1)
  store <4 x i32> %r1, ptr @got1
  %ok1 = call i1 @same_bytes(ptr @got1, ptr @want1, i32 16)
  br i1 %ok1, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1]
  ret i32 %which
}
