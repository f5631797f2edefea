; Vectors of i1 and i4 are bit-packed in memory when SIMD is on.
; FLAGS: -mattr=+simd128
; RUN: %check %s

@packed = internal global [2 x i8] zeroinitializer, align 2
define i8 @store_mask(<8 x i8> %v) noinline {
  %c = icmp slt <8 x i8> %v, zeroinitializer
  store <8 x i1> %c, ptr @packed
  %r = load volatile i8, ptr @packed
  ret i8 %r
}

define <5 x i16> @spread(i8 %bits) noinline {
  %t = trunc i8 %bits to i5
  %m = bitcast i5 %t to <5 x i1>
  store volatile <5 x i1> %m, ptr @packed
  %l = load volatile <5 x i1>, ptr @packed
  %r = select <5 x i1> %l, <5 x i16> splat (i16 7), <5 x i16> splat (i16 -2)
  ret <5 x i16> %r
}

define i16 @nibbles(i16 %x) noinline {
  store volatile i16 %x, ptr @packed
  %v = load volatile <4 x i4>, ptr @packed
  %w = add <4 x i4> %v, <i4 1, i4 2, i4 3, i4 4>
  store volatile <4 x i4> %w, ptr @packed
  %r = load volatile i16, ptr @packed
  ret i16 %r
}

@in1.0 = internal global <8 x i8> <i8 -1, i8 0, i8 0, i8 -5, i8 1, i8 -9, i8 2, i8 3>
@in2.0 = internal global i8 -14
@got2 = internal global <5 x i16> zeroinitializer
@want2 = internal constant <5 x i16> <i16 -2, i16 7, i16 -2, i16 -2, i16 7>
@in3.0 = internal global i16 -8463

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
  %a1.0 = load volatile <8 x i8>, ptr @in1.0
  %r1 = call i8 @store_mask(<8 x i8> %a1.0)
  %ok1 = icmp eq i8 %r1, 41
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile i8, ptr @in2.0
  %r2 = call <5 x i16> @spread(i8 %a2.0)
  store <5 x i16> %r2, ptr @got2
  %ok2 = call i1 @same_bytes(ptr @got2, ptr @want2, i32 10)
  br i1 %ok2, label %check3, label %fail
check3:
  %a3.0 = load volatile i16, ptr @in3.0
  %r3 = call i16 @nibbles(i16 %a3.0)
  %ok3 = icmp eq i16 %r3, 4370
  br i1 %ok3, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2], [3, %check3]
  ret i32 %which
}
