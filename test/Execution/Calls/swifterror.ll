; A swifterror passes an error back, and a Swift function can be called through
; a pointer with or without one.
; RUN: llvm-link -S %s %S/../Scalar/Inputs/expect.ll -o %t.ll
; RUN: %check %t.ll
; RUN: %round-trip %t.ll -O0

declare void @expect(i64, i64)

@table = global [2 x ptr] [ptr @fails, ptr @plain]

define swiftcc i64 @fails(i64 %x, ptr swiftself %self, ptr swifterror %error) noinline {
  store ptr %self, ptr %error
  ret i64 %x
}

define swiftcc i64 @forwards(ptr swifterror %error, i64 %x) noinline {
  %r = call swiftcc i64 @fails(i64 %x, ptr swiftself inttoptr (i32 8 to ptr), ptr swifterror %error)
  ret i64 %r
}

define swiftcc i64 @plain(i64 %x) noinline {
  %r = add i64 %x, 1
  ret i64 %r
}

define i32 @check() {
  %error = alloca swifterror ptr
  store ptr null, ptr %error
  %a = call swiftcc i64 @forwards(ptr swifterror %error, i64 3)
  %plain = load volatile ptr, ptr getelementptr (ptr, ptr @table, i32 1)
  %b = call swiftcc i64 %plain(i64 %a, ptr swiftself null, ptr swifterror %error)
  call void @expect(i64 %b, i64 4)
  %thrown = load ptr, ptr %error
  %code = ptrtoint ptr %thrown to i64
  call void @expect(i64 %code, i64 8)
  ret i32 0
}
