; i128 multiply, divide and shift work under the multi-value ABI against a compiler-rt built with the default ABI.
; FLAGS: -mattr=+multivalue -target-abi=experimental-mv
; RUN: %check %s

define i128 @product(i128 %a, i128 %b) noinline {
  %v = mul i128 %a, %b
  ret i128 %v
}

define i128 @quotient(i128 %a, i128 %b) noinline {
  %v = sdiv i128 %a, %b
  ret i128 %v
}

define i128 @rest(i128 %a, i128 %b) noinline {
  %v = urem i128 %a, %b
  ret i128 %v
}

define i128 @shifted(i128 %a, i128 %b) noinline {
  %v = ashr i128 %a, %b
  ret i128 %v
}

@in1.0 = internal global i128 -2503155504993241601315571986085849
@in1.1 = internal global i128 1341068619663964900807
@in2.0 = internal global i128 -2503155504993241601315571986085849
@in2.1 = internal global i128 1341068619663964900807
@in3.0 = internal global i128 -2503155504993241601315571986085849
@in3.1 = internal global i128 1341068619663964900807
@in4.0 = internal global i128 -2503155504993241601315571986085849
@in4.1 = internal global i128 67

define i32 @check() {
check1:
  %a1.0 = load volatile i128, ptr @in1.0
  %a1.1 = load volatile i128, ptr @in1.1
  %r1 = call i128 @product(i128 %a1.0, i128 %a1.1)
  %ok1 = icmp eq i128 %r1, 131771759104405659991769852649907065169
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile i128, ptr @in2.0
  %a2.1 = load volatile i128, ptr @in2.1
  %r2 = call i128 @quotient(i128 %a2.0, i128 %a2.1)
  %ok2 = icmp eq i128 %r2, -1866537974485
  br i1 %ok2, label %check3, label %fail
check3:
  %a3.0 = load volatile i128, ptr @in3.0
  %a3.1 = load volatile i128, ptr @in3.1
  %r3 = call i128 @rest(i128 %a3.0, i128 %a3.1)
  %ok3 = icmp eq i128 %r3, 1266561088386649487075
  br i1 %ok3, label %check4, label %fail
check4:
  %a4.0 = load volatile i128, ptr @in4.0
  %a4.1 = load volatile i128, ptr @in4.1
  %r4 = call i128 @shifted(i128 %a4.0, i128 %a4.1)
  %ok4 = icmp eq i128 %r4, -16962041478643
  br i1 %ok4, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2], [3, %check3], [4, %check4]
  ret i32 %which
}
