; Pairwise products use the signed dot instruction only when both inputs are sign-extended.
; FLAGS: -mattr=+simd128
; RUN: %check %s

define <4 x i32> @signed(<8 x i16> %a, <8 x i16> %b) noinline {
  %x = sext <8 x i16> %a to <8 x i32>
  %y = sext <8 x i16> %b to <8 x i32>
  %m = mul <8 x i32> %x, %y
  %odd = shufflevector <8 x i32> %m, <8 x i32> poison, <4 x i32> <i32 1, i32 3, i32 5, i32 7>
  %even = shufflevector <8 x i32> %m, <8 x i32> poison, <4 x i32> <i32 0, i32 2, i32 4, i32 6>
  %r = add <4 x i32> %odd, %even
  ret <4 x i32> %r
}

define <4 x i32> @unsigned(<8 x i16> %a, <8 x i16> %b) noinline {
  %x = zext <8 x i16> %a to <8 x i32>
  %y = zext <8 x i16> %b to <8 x i32>
  %m = mul <8 x i32> %x, %y
  %odd = shufflevector <8 x i32> %m, <8 x i32> poison, <4 x i32> <i32 1, i32 3, i32 5, i32 7>
  %even = shufflevector <8 x i32> %m, <8 x i32> poison, <4 x i32> <i32 0, i32 2, i32 4, i32 6>
  %r = add <4 x i32> %odd, %even
  ret <4 x i32> %r
}

define <4 x i32> @mixed(<8 x i16> %a, <8 x i16> %b) noinline {
  %x = sext <8 x i16> %a to <8 x i32>
  %y = zext <8 x i16> %b to <8 x i32>
  %m = mul <8 x i32> %x, %y
  %odd = shufflevector <8 x i32> %m, <8 x i32> poison, <4 x i32> <i32 1, i32 3, i32 5, i32 7>
  %even = shufflevector <8 x i32> %m, <8 x i32> poison, <4 x i32> <i32 0, i32 2, i32 4, i32 6>
  %r = add <4 x i32> %odd, %even
  ret <4 x i32> %r
}

@in1.0 = internal global <8 x i16> <i16 0, i16 255, i16 256, i16 32767, i16 -32768, i16 -1, i16 -25536, i16 17>
@in1.1 = internal global <8 x i16> <i16 -536, i16 1, i16 2, i16 300, i16 4, i16 5, i16 6, i16 -15536>
@got1 = internal global <4 x i32> zeroinitializer
@want1 = internal constant <4 x i32> <i32 255, i32 9830612, i32 -131077, i32 -417328>
@in2.0 = internal global <8 x i16> <i16 0, i16 255, i16 256, i16 32767, i16 -32768, i16 -1, i16 -25536, i16 17>
@in2.1 = internal global <8 x i16> <i16 -536, i16 1, i16 2, i16 300, i16 4, i16 5, i16 6, i16 -15536>
@got2 = internal global <4 x i32> zeroinitializer
@want2 = internal constant <4 x i32> <i32 255, i32 9830612, i32 458747, i32 1090000>
@in3.0 = internal global <8 x i16> <i16 0, i16 255, i16 256, i16 32767, i16 -32768, i16 -1, i16 -25536, i16 17>
@in3.1 = internal global <8 x i16> <i16 -536, i16 1, i16 2, i16 300, i16 4, i16 5, i16 6, i16 -15536>
@got3 = internal global <4 x i32> zeroinitializer
@want3 = internal constant <4 x i32> <i32 255, i32 9830612, i32 -131077, i32 696784>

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
  %a1.0 = load volatile <8 x i16>, ptr @in1.0
  %a1.1 = load volatile <8 x i16>, ptr @in1.1
  %r1 = call <4 x i32> @signed(<8 x i16> %a1.0, <8 x i16> %a1.1)
  store <4 x i32> %r1, ptr @got1
  %ok1 = call i1 @same_bytes(ptr @got1, ptr @want1, i32 16)
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile <8 x i16>, ptr @in2.0
  %a2.1 = load volatile <8 x i16>, ptr @in2.1
  %r2 = call <4 x i32> @unsigned(<8 x i16> %a2.0, <8 x i16> %a2.1)
  store <4 x i32> %r2, ptr @got2
  %ok2 = call i1 @same_bytes(ptr @got2, ptr @want2, i32 16)
  br i1 %ok2, label %check3, label %fail
check3:
  %a3.0 = load volatile <8 x i16>, ptr @in3.0
  %a3.1 = load volatile <8 x i16>, ptr @in3.1
  %r3 = call <4 x i32> @mixed(<8 x i16> %a3.0, <8 x i16> %a3.1)
  store <4 x i32> %r3, ptr @got3
  %ok3 = call i1 @same_bytes(ptr @got3, ptr @want3, i32 16)
  br i1 %ok3, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2], [3, %check3]
  ret i32 %which
}
