; va_arg reads each kind of value from where the caller put it.
; RUN: llvm-link -S %s %S/../Scalar/Inputs/expect.ll -o %t.ll
; RUN: %check %t.ll

declare void @expect(i64, i64)

define void @read(i32 %unused, ...) noinline {
  %list = alloca ptr
  call void @llvm.va_start(ptr %list)
  %byte = va_arg ptr %list, i8
  %wide = va_arg ptr %list, i192
  %brain = va_arg ptr %list, bfloat
  %triple = va_arg ptr %list, { i8, [2 x i16], double }
  %lanes = va_arg ptr %list, <2 x i8>
  %short = va_arg ptr %list, half
  %last = va_arg ptr %list, i64

  %v1 = sext i8 %byte to i64
  call void @expect(i64 %v1, i64 -2)
  %high = lshr i192 %wide, 128
  %v2 = trunc i192 %high to i64
  call void @expect(i64 %v2, i64 3)
  %v3 = fptosi bfloat %brain to i64
  call void @expect(i64 %v3, i64 4)
  %member = extractvalue { i8, [2 x i16], double } %triple, 1, 1
  %v4 = zext i16 %member to i64
  call void @expect(i64 %v4, i64 7)
  %lane = extractelement <2 x i8> %lanes, i32 1
  %v5 = zext i8 %lane to i64
  call void @expect(i64 %v5, i64 10)
  %v6 = fptosi half %short to i64
  call void @expect(i64 %v6, i64 11)
  call void @expect(i64 %last, i64 12)
  ret void
}

define i32 @check() {
  call void (i32, ...) @read(i32 0, i8 -2, i192 u0x300000000000000000000000000000001, bfloat 4.0,
      { i8, [2 x i16], double } { i8 5, [2 x i16] [i16 6, i16 7], double 8.0 },
      <2 x i8> <i8 9, i8 10>, half 11.0, i64 12)
  ret i32 0
}
