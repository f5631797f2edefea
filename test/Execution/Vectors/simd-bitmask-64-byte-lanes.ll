; Comparisons of 32 and 64 byte lanes are packed into bit masks with lane zero in the lowest bit.
; FLAGS: -mattr=+simd128
; RUN: %check %s

define i32 @above32(<32 x i8> %a, i8 %x) noinline {
  %one = insertelement <32 x i8> poison, i8 %x, i32 0
  %all = shufflevector <32 x i8> %one, <32 x i8> poison, <32 x i32> zeroinitializer
  %c = icmp sgt <32 x i8> %a, %all
  %v = bitcast <32 x i1> %c to i32
  ret i32 %v
}

define i64 @above64(<64 x i8> %a, i8 %x) noinline {
  %one = insertelement <64 x i8> poison, i8 %x, i32 0
  %all = shufflevector <64 x i8> %one, <64 x i8> poison, <64 x i32> zeroinitializer
  %c = icmp sgt <64 x i8> %a, %all
  %v = bitcast <64 x i1> %c to i64
  ret i64 %v
}

@in1.0 = internal global <32 x i8> <i8 -50, i8 -13, i8 24, i8 -40, i8 -3, i8 34, i8 -30, i8 7, i8 44, i8 -20, i8 17, i8 -47, i8 -10, i8 27, i8 -37, i8 0, i8 37, i8 -27, i8 10, i8 47, i8 -17, i8 20, i8 -44, i8 -7, i8 30, i8 -34, i8 3, i8 40, i8 -24, i8 13, i8 50, i8 -14>
@in1.1 = internal global i8 3
@in2.0 = internal global <64 x i8> <i8 -48, i8 -19, i8 10, i8 39, i8 -29, i8 0, i8 29, i8 -39, i8 -10, i8 19, i8 48, i8 -20, i8 9, i8 38, i8 -30, i8 -1, i8 28, i8 -40, i8 -11, i8 18, i8 47, i8 -21, i8 8, i8 37, i8 -31, i8 -2, i8 27, i8 -41, i8 -12, i8 17, i8 46, i8 -22, i8 7, i8 36, i8 -32, i8 -3, i8 26, i8 -42, i8 -13, i8 16, i8 45, i8 -23, i8 6, i8 35, i8 -33, i8 -4, i8 25, i8 -43, i8 -14, i8 15, i8 44, i8 -24, i8 5, i8 34, i8 -34, i8 -5, i8 24, i8 -44, i8 -15, i8 14, i8 43, i8 -25, i8 4, i8 33>
@in2.1 = internal global i8 -7

define i32 @check() {
check1:
  %a1.0 = load volatile <32 x i8>, ptr @in1.0
  %a1.1 = load volatile i8, ptr @in1.1
  %r1 = call i32 @above32(<32 x i8> %a1.0, i8 %a1.1)
  %ok1 = icmp eq i32 %r1, 1764566436
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile <64 x i8>, ptr @in2.0
  %a2.1 = load volatile i8, ptr @in2.1
  %r2 = call i64 @above64(<64 x i8> %a2.0, i8 %a2.1)
  %ok2 = icmp eq i64 %r2, -2758897207504947604
  br i1 %ok2, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2]
  ret i32 %which
}
