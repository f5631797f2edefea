; A lane select on a non-strict comparison picks the first operand when the lanes are zeros of opposite sign.
; FLAGS: -mattr=+simd128
; RUN: %check %s

define <4 x float> @lesser_or_equal(<4 x float> %a, <4 x float> %b) noinline {
  %c = fcmp ole <4 x float> %a, %b
  %r = select <4 x i1> %c, <4 x float> %a, <4 x float> %b
  ret <4 x float> %r
}

define <2 x double> @greater_or_equal(<2 x double> %a, <2 x double> %b) noinline {
  %c = fcmp oge <2 x double> %a, %b
  %r = select <2 x i1> %c, <2 x double> %a, <2 x double> %b
  ret <2 x double> %r
}

@in1.0 = internal global <4 x float> <float 0x3FF0000000000000, float 0x4014000000000000, float 0x7FF8000000000000, float 0x4000000000000000>
@in1.1 = internal global <4 x float> <float 0x4008000000000000, float 0x4010000000000000, float 0x4020000000000000, float 0x4000000000000000>
@got1 = internal global <4 x float> zeroinitializer
@want1 = internal constant <4 x float> <float 0x3FF0000000000000, float 0x4010000000000000, float 0x4020000000000000, float 0x4000000000000000>
@in2.0 = internal global <4 x float> <float 0x0000000000000000, float 0x8000000000000000, float 0x3FF0000000000000, float 0x3FF0000000000000>
@in2.1 = internal global <4 x float> <float 0x8000000000000000, float 0x0000000000000000, float 0x3FF0000000000000, float 0x3FF0000000000000>
@got2 = internal global <4 x float> zeroinitializer
@want2 = internal constant <4 x float> <float 0x0000000000000000, float 0x8000000000000000, float 0x3FF0000000000000, float 0x3FF0000000000000>
@in3.0 = internal global <2 x double> <double 0x0000000000000000, double 0x8000000000000000>
@in3.1 = internal global <2 x double> <double 0x8000000000000000, double 0x0000000000000000>
@got3 = internal global <2 x double> zeroinitializer
@want3 = internal constant <2 x double> <double 0x0000000000000000, double 0x8000000000000000>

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
  %a1.0 = load volatile <4 x float>, ptr @in1.0
  %a1.1 = load volatile <4 x float>, ptr @in1.1
  %r1 = call <4 x float> @lesser_or_equal(<4 x float> %a1.0, <4 x float> %a1.1)
  store <4 x float> %r1, ptr @got1
  %ok1 = call i1 @same_bytes(ptr @got1, ptr @want1, i32 16)
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile <4 x float>, ptr @in2.0
  %a2.1 = load volatile <4 x float>, ptr @in2.1
  %r2 = call <4 x float> @lesser_or_equal(<4 x float> %a2.0, <4 x float> %a2.1)
  store <4 x float> %r2, ptr @got2
  %ok2 = call i1 @same_bytes(ptr @got2, ptr @want2, i32 16)
  br i1 %ok2, label %check3, label %fail
check3:
  %a3.0 = load volatile <2 x double>, ptr @in3.0
  %a3.1 = load volatile <2 x double>, ptr @in3.1
  %r3 = call <2 x double> @greater_or_equal(<2 x double> %a3.0, <2 x double> %a3.1)
  store <2 x double> %r3, ptr @got3
  %ok3 = call i1 @same_bytes(ptr @got3, ptr @want3, i32 16)
  br i1 %ok3, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2], [3, %check3]
  ret i32 %which
}
