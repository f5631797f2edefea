; Lanes of an odd width are packed in memory, for masked accesses as for plain ones.
; RUN: llvm-link -S %s %S/../Scalar/Inputs/expect.ll -o %t.ll
; RUN: %check %t.ll
; RUN: %check %t.ll -mattr=+simd128

declare void @expect(i64, i64)

@memory = internal global [2 x i64] zeroinitializer, align 16
@far = internal global [401 x i8] zeroinitializer

define internal void @bits(<8 x i1> %mask) noinline {
  store i64 u0xffa5, ptr @memory
  %loaded = call <8 x i1> @llvm.masked.load(ptr @memory, <8 x i1> %mask, <8 x i1> zeroinitializer)
  %byte = bitcast <8 x i1> %loaded to i8
  %got = zext i8 %byte to i64
  call void @expect(i64 %got, i64 u0x24)
  call void @llvm.masked.store(<8 x i1> <i1 0, i1 0, i1 0, i1 1, i1 1, i1 0, i1 0, i1 0>, ptr @memory, <8 x i1> %mask)
  %stored = load i64, ptr @memory
  call void @expect(i64 %stored, i64 u0xff99)
  ret void
}

define internal void @straddling(<4 x i1> %mask) noinline {
  store i64 u0xffff444333222111, ptr @memory
  %loaded = call <4 x i12> @llvm.masked.load(ptr @memory, <4 x i1> %mask, <4 x i12> zeroinitializer)
  %bits = bitcast <4 x i12> %loaded to i48
  %got = zext i48 %bits to i64
  call void @expect(i64 %got, i64 u0x444000222000)
  call void @llvm.masked.store(<4 x i12> splat (i12 u0xabc), ptr @memory, <4 x i1> %mask)
  %stored = load i64, ptr @memory
  call void @expect(i64 %stored, i64 u0xffffabc333abc111)
  ret void
}

define internal void @threeBytes(<2 x i1> %mask) noinline {
  store i64 -1, ptr @memory
  call void @llvm.masked.store(<2 x i24> splat (i24 u0x123456), ptr @memory, <2 x i1> %mask)
  %stored = load i64, ptr @memory
  call void @expect(i64 %stored, i64 u0xffff123456ffffff)
  ret void
}

; The fourth lane is further away than the stride's own type can say.
define internal void @narrowStride(i8 %stride) noinline {
  store i8 7, ptr getelementptr (i8, ptr @far, i32 300)
  %lanes = call <4 x i8> @llvm.experimental.vp.strided.load(ptr @far, i8 %stride, <4 x i1> splat (i1 true), i32 4)
  %lane = extractelement <4 x i8> %lanes, i32 3
  %got = zext i8 %lane to i64
  call void @expect(i64 %got, i64 7)
  ret void
}

define internal void @variadic(i32 %unused, ...) noinline {
  %list = alloca ptr
  call void @llvm.va_start(ptr %list)
  %skipped = va_arg ptr %list, i32
  %mask = va_arg ptr %list, <16 x i1>
  %bits = bitcast <16 x i1> %mask to i16
  %got = zext i16 %bits to i64
  call void @expect(i64 %got, i64 u0x8421)
  ret void
}

define i32 @check() {
  call void @bits(<8 x i1> <i1 0, i1 0, i1 1, i1 1, i1 1, i1 1, i1 0, i1 0>)
  call void @straddling(<4 x i1> <i1 0, i1 1, i1 0, i1 1>)
  call void @threeBytes(<2 x i1> <i1 0, i1 1>)
  call void @narrowStride(i8 100)
  call void (i32, ...) @variadic(i32 0, i32 1, <16 x i1> bitcast (i16 u0x8421 to <16 x i1>))
  ret i32 0
}
