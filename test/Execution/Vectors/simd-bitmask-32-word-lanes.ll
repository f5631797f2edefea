; A comparison of 32 i32 lanes is packed into an i32 bit mask.
; FLAGS: -mattr=+simd128
; RUN: %check %s

define i32 @above(<32 x i32> %a, i32 %x) noinline {
  %one = insertelement <32 x i32> poison, i32 %x, i32 0
  %all = shufflevector <32 x i32> %one, <32 x i32> poison, <32 x i32> zeroinitializer
  %c = icmp sgt <32 x i32> %a, %all
  %v = bitcast <32 x i1> %c to i32
  ret i32 %v
}

@in1.0 = internal global <32 x i32> <i32 -50, i32 -13, i32 24, i32 -40, i32 -3, i32 34, i32 -30, i32 7, i32 44, i32 -20, i32 17, i32 -47, i32 -10, i32 27, i32 -37, i32 0, i32 37, i32 -27, i32 10, i32 47, i32 -17, i32 20, i32 -44, i32 -7, i32 30, i32 -34, i32 3, i32 40, i32 -24, i32 13, i32 50, i32 -14>
@in1.1 = internal global i32 3

define i32 @check() {
check1:
  %a1.0 = load volatile <32 x i32>, ptr @in1.0
  %a1.1 = load volatile i32, ptr @in1.1
  %r1 = call i32 @above(<32 x i32> %a1.0, i32 %a1.1)
  %ok1 = icmp eq i32 %r1, 1764566436
  br i1 %ok1, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1]
  ret i32 %which
}
