; Both halves of a two-result wide multiply feed one expression, high half first (needs an engine with wide arithmetic).
; FLAGS: -mattr=+wide-arithmetic
; RUN: %llc -O0 -mattr=+wide-arithmetic %s -o - | FileCheck %s --implicit-check-not=__multi3
; RUN: %llc -O2 -mattr=+wide-arithmetic %s -o - | FileCheck %s --implicit-check-not=__multi3

; CHECK-LABEL: mix:
; CHECK:       i64.mul_wide_u
; CHECK:       i64.shr_u
; CHECK:       i64.sub
; CHECK-LABEL: clamped_product:
; CHECK:       i64.mul_wide_s
; CHECK-NOT:   i64.mul
; CHECK:       end_function

define i64 @mix(i64 %a, i64 %b) noinline {
  %x = zext i64 %a to i128
  %y = zext i64 %b to i128
  %p = mul i128 %x, %y
  %lo = trunc i128 %p to i64
  %top = lshr i128 %p, 64
  %hi = trunc i128 %top to i64
  %l = lshr i64 %lo, 7
  %v = sub i64 %hi, %l
  ret i64 %v
}

define i64 @clamped_product(i64 %a, i64 %b) noinline {
  %m = call {i64, i1} @llvm.smul.with.overflow.i64(i64 %a, i64 %b)
  %o = extractvalue {i64, i1} %m, 1
  %v = select i1 %o, i64 -1, i64 %a
  ret i64 %v
}

@in1.0 = internal global i64 -1070935975390360081
@in1.1 = internal global i64 1147797409030816545
@in2.0 = internal global i64 6
@in2.1 = internal global i64 7
@in3.0 = internal global i64 1099511627776
@in3.1 = internal global i64 1099511627776

define i32 @check() {
check1:
  %a1.0 = load volatile i64, ptr @in1.0
  %a1.1 = load volatile i64, ptr @in1.1
  %r1 = call i64 @mix(i64 %a1.0, i64 %a1.1)
  %ok1 = icmp eq i64 %r1, 1070950386909167666
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile i64, ptr @in2.0
  %a2.1 = load volatile i64, ptr @in2.1
  %r2 = call i64 @clamped_product(i64 %a2.0, i64 %a2.1)
  %ok2 = icmp eq i64 %r2, 6
  br i1 %ok2, label %check3, label %fail
check3:
  %a3.0 = load volatile i64, ptr @in3.0
  %a3.1 = load volatile i64, ptr @in3.1
  %r3 = call i64 @clamped_product(i64 %a3.0, i64 %a3.1)
  %ok3 = icmp eq i64 %r3, -1
  br i1 %ok3, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2], [3, %check3]
  ret i32 %which
}
