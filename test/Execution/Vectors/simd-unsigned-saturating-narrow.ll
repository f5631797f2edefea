; Clamping unsigned lanes before narrowing them treats lanes with the top bit set as large.
; FLAGS: -mattr=+simd128
; RUN: %check %s

define <16 x i8> @pack(<16 x i16> %v) noinline {
  %m = call <16 x i16> @llvm.umin.v16i16(<16 x i16> %v, <16 x i16> splat (i16 255))
  %r = trunc <16 x i16> %m to <16 x i8>
  ret <16 x i8> %r
}

define <4 x i16> @pack_words(<4 x i32> %v) noinline {
  %m = call <4 x i32> @llvm.umin.v4i32(<4 x i32> %v, <4 x i32> splat (i32 65535))
  %r = trunc <4 x i32> %m to <4 x i16>
  ret <4 x i16> %r
}

@in1.0 = internal global <16 x i16> <i16 0, i16 255, i16 256, i16 32767, i16 -32768, i16 -1, i16 -25536, i16 17, i16 -536, i16 1, i16 2, i16 300, i16 4, i16 5, i16 6, i16 -15536>
@got1 = internal global <16 x i8> zeroinitializer
@want1 = internal constant <16 x i8> <i8 0, i8 -1, i8 -1, i8 -1, i8 -1, i8 -1, i8 -1, i8 17, i8 -1, i8 1, i8 2, i8 -1, i8 4, i8 5, i8 6, i8 -1>
@in2.0 = internal global <4 x i32> <i32 5, i32 -2147483648, i32 70000, i32 -1>
@got2 = internal global <4 x i16> zeroinitializer
@want2 = internal constant <4 x i16> <i16 5, i16 -1, i16 -1, i16 -1>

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
  %a1.0 = load volatile <16 x i16>, ptr @in1.0
  %r1 = call <16 x i8> @pack(<16 x i16> %a1.0)
  store <16 x i8> %r1, ptr @got1
  %ok1 = call i1 @same_bytes(ptr @got1, ptr @want1, i32 16)
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile <4 x i32>, ptr @in2.0
  %r2 = call <4 x i16> @pack_words(<4 x i32> %a2.0)
  store <4 x i16> %r2, ptr @got2
  %ok2 = call i1 @same_bytes(ptr @got2, ptr @want2, i32 8)
  br i1 %ok2, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2]
  ret i32 %which
}
