; One-lane vectors and vectors of i128 are divided and carried across blocks.
; FLAGS: -mattr=+simd128
; RUN: %check %s

define <1 x i8> @tiny(<1 x i8> %a, <1 x i8> %b) noinline {
  %q = sdiv <1 x i8> %a, %b
  br label %next
next:
  %r = udiv <1 x i8> %q, splat (i8 5)
  ret <1 x i8> %r
}

define <3 x i8> @huge(<3 x i128> %a, <3 x i128> %b) noinline {
  %c = icmp slt <3 x i128> %a, %b
  br label %next
next:
  %r = sext <3 x i1> %c to <3 x i8>
  ret <3 x i8> %r
}

@in1.0 = internal global <1 x i8> <i8 -100>
@in1.1 = internal global <1 x i8> <i8 7>
@got1 = internal global <1 x i8> zeroinitializer
@want1 = internal constant <1 x i8> <i8 48>
@in2.0 = internal global <3 x i128> <i128 -1, i128 1180591620717411303424, i128 5>
@in2.1 = internal global <3 x i128> <i128 0, i128 590295810358705651712, i128 18446744073709551616>
@got2 = internal global <3 x i8> zeroinitializer
@want2 = internal constant <3 x i8> <i8 -1, i8 0, i8 -1>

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
  %a1.0 = load volatile <1 x i8>, ptr @in1.0
  %a1.1 = load volatile <1 x i8>, ptr @in1.1
  %r1 = call <1 x i8> @tiny(<1 x i8> %a1.0, <1 x i8> %a1.1)
  store <1 x i8> %r1, ptr @got1
  %ok1 = call i1 @same_bytes(ptr @got1, ptr @want1, i32 1)
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile <3 x i128>, ptr @in2.0
  %a2.1 = load volatile <3 x i128>, ptr @in2.1
  %r2 = call <3 x i8> @huge(<3 x i128> %a2.0, <3 x i128> %a2.1)
  store <3 x i8> %r2, ptr @got2
  %ok2 = call i1 @same_bytes(ptr @got2, ptr @want2, i32 3)
  br i1 %ok2, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2]
  ret i32 %which
}
