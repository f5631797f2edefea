; A call with too many arguments, too few, or ones that only need a cast, runs.
; RUN: llvm-link -S %s %S/../Scalar/Inputs/expect.ll -o %t.ll
; RUN: %check %t.ll

declare void @expect(i64, i64)

@stored = global i64 0

define i32 @first(i32 %x, i32 %unused) noinline {
  ret i32 %x
}

define { i64, i64 } @record(i64 %x) noinline {
  store i64 %x, ptr @stored
  ret { i64, i64 } zeroinitializer
}

@alias = alias i32 (i32, i32), ptr @first

define i32 @check() {
  %few = call i32 @first(i32 1)
  %many = call i32 @alias(i32 2, i32 0, double 0.0)
  %cast = call ptr (...) @first(float 0x36C0000000000000, ptr null)
  %four = ptrtoint ptr %cast to i32
  %three = add i32 %few, %many
  %seven = add i32 %three, %four
  %sum = zext i32 %seven to i64
  call void @record(i64 %sum)
  %seen = load i64, ptr @stored
  call void @expect(i64 %seen, i64 7)
  ret i32 0
}
