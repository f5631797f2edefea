; Lanes that share an integer keep their values when one of them is poison.
; RUN: llvm-link -S %s %S/../Scalar/Inputs/expect.ll -o %t.ll
; RUN: %check %t.ll
; RUN: %check %t.ll -mattr=+simd128

declare void @expect(i64, i64)
@memory = global i64 0

define void @expect_bits(i64 %mask, i64 %want) noinline {
  %all = load volatile i64, ptr @memory
  %got = and i64 %all, %mask
  call void @expect(i64 %got, i64 %want)
  ret void
}

; The first lane overflows.
define <4 x i4> @computed(<4 x i4> %v) noinline {
  %sum = add nuw <4 x i4> %v, <i4 15, i4 0, i4 0, i4 0>
  store <4 x i4> %sum, ptr @memory
  call void @expect_bits(i64 u0xfff0, i64 u0x6420)
  call void @llvm.masked.store(<4 x i4> %sum, ptr @memory, <4 x i1> <i1 1, i1 0, i1 0, i1 0>)
  call void @expect_bits(i64 u0xfff0, i64 u0x6420)
  ret <4 x i4> %sum
}

define i32 @check() {
  store <8 x i1> <i1 1, i1 poison, i1 1, i1 0, i1 1, i1 1, i1 0, i1 1>, ptr @memory
  call void @expect_bits(i64 u0xfd, i64 u0xb5)
  store <3 x i5> <i5 poison, i5 3, i5 17>, ptr @memory
  call void @expect_bits(i64 u0x7fe0, i64 u0x4460)
  %returned = call <4 x i4> @computed(<4 x i4> <i4 15, i4 2, i4 4, i4 6>)
  %lane = extractelement <4 x i4> %returned, i32 1
  %wide = zext i4 %lane to i64
  call void @expect(i64 %wide, i64 2)
  ret i32 0
}
