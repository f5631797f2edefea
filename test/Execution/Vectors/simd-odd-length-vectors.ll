; Three-, seven- and fourteen-lane vectors are divided, cast and stored without touching padding lanes when SIMD is on.
; FLAGS: -mattr=+simd128
; RUN: %check %s

@guarded = internal global [4 x i32] [i32 0, i32 0, i32 0, i32 99], align 16
define <3 x i32> @three(<3 x i32> %a, <3 x i32> %b) noinline {
  %c = icmp ugt <3 x i32> %a, %b
  %q = udiv <3 x i32> %a, %b
  %p = call <3 x i32> @llvm.ctpop.v3i32(<3 x i32> %b)
  %r = select <3 x i1> %c, <3 x i32> %q, <3 x i32> %p
  ret <3 x i32> %r
}

define i32 @neighbour(<3 x i32> %a) noinline {
  store <3 x i32> %a, ptr @guarded
  %v = load volatile i32, ptr getelementptr (i32, ptr @guarded, i32 3)
  ret i32 %v
}

define <14 x i8> @seven(<7 x i16> %a) noinline {
  %b = bitcast <7 x i16> %a to <14 x i8>
  %r = mul <14 x i8> %b, %b
  ret <14 x i8> %r
}

@in1.0 = internal global <3 x i32> <i32 100, i32 1, i32 -1>
@in1.1 = internal global <3 x i32> <i32 7, i32 255, i32 2>
@got1 = internal global <3 x i32> zeroinitializer
@want1 = internal constant <3 x i32> <i32 14, i32 8, i32 2147483647>
@in2.0 = internal global <3 x i32> <i32 1, i32 2, i32 3>
@in3.0 = internal global <7 x i16> <i16 258, i16 4371, i16 -128, i16 4, i16 5, i16 1536, i16 1799>
@got3 = internal global <14 x i8> zeroinitializer
@want3 = internal constant <14 x i8> <i8 4, i8 1, i8 105, i8 33, i8 0, i8 1, i8 16, i8 0, i8 25, i8 0, i8 0, i8 36, i8 49, i8 49>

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
  %a1.0 = load volatile <3 x i32>, ptr @in1.0
  %a1.1 = load volatile <3 x i32>, ptr @in1.1
  %r1 = call <3 x i32> @three(<3 x i32> %a1.0, <3 x i32> %a1.1)
  store <3 x i32> %r1, ptr @got1
  %ok1 = call i1 @same_bytes(ptr @got1, ptr @want1, i32 12)
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile <3 x i32>, ptr @in2.0
  %r2 = call i32 @neighbour(<3 x i32> %a2.0)
  %ok2 = icmp eq i32 %r2, 99
  br i1 %ok2, label %check3, label %fail
check3:
  %a3.0 = load volatile <7 x i16>, ptr @in3.0
  %r3 = call <14 x i8> @seven(<7 x i16> %a3.0)
  store <14 x i8> %r3, ptr @got3
  %ok3 = call i1 @same_bytes(ptr @got3, ptr @want3, i32 14)
  br i1 %ok3, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2], [3, %check3]
  ret i32 %which
}
