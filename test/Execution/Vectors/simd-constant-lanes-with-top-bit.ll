; Short vectors whose lanes fold to all-ones constants have one lane replaced.
; FLAGS: -mattr=+simd128
; RUN: %check %s

define <4 x i16> @ones_but_one(<4 x i16> %v, i16 %x) noinline {
  %o = or <4 x i16> %v, splat (i16 -1)
  %r = insertelement <4 x i16> %o, i16 %x, i32 2
  ret <4 x i16> %r
}

define <2 x i8> @shifted_square(<2 x i64> %v) noinline {
  %c = icmp slt <2 x i64> %v, <i64 0, i64 9>
  %n = zext <2 x i1> %c to <2 x i8>
  %s = lshr <2 x i8> splat (i8 -56), %n
  %r = mul <2 x i8> %s, %s
  ret <2 x i8> %r
}

@in1.0 = internal global <4 x i16> <i16 1, i16 2, i16 3, i16 4>
@in1.1 = internal global i16 77
@got1 = internal global <4 x i16> zeroinitializer
@want1 = internal constant <4 x i16> <i16 -1, i16 -1, i16 77, i16 -1>
@in2.0 = internal global <2 x i64> <i64 3, i64 3>
@got2 = internal global <2 x i8> zeroinitializer
@want2 = internal constant <2 x i8> <i8 64, i8 16>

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
  %a1.0 = load volatile <4 x i16>, ptr @in1.0
  %a1.1 = load volatile i16, ptr @in1.1
  %r1 = call <4 x i16> @ones_but_one(<4 x i16> %a1.0, i16 %a1.1)
  store <4 x i16> %r1, ptr @got1
  %ok1 = call i1 @same_bytes(ptr @got1, ptr @want1, i32 8)
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile <2 x i64>, ptr @in2.0
  %r2 = call <2 x i8> @shifted_square(<2 x i64> %a2.0)
  store <2 x i8> %r2, ptr @got2
  %ok2 = call i1 @same_bytes(ptr @got2, ptr @want2, i32 2)
  br i1 %ok2, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2]
  ret i32 %which
}
