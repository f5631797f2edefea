; musttail runs in constant stack with a result pointer, byval arguments that
; change places, a bfloat, forwarded variadic arguments, and a library function.
; RUN: llvm-link -S %s %S/../Scalar/Inputs/expect.ll -o %t.ll
; RUN: %check %t.ll -mattr=+tail-call
; RUN: %check %t.ll -mattr=+tail-call,+multivalue -target-abi=experimental-mv
; RUN: %round-trip %t.ll -O0 -mattr=+tail-call

declare void @expect(i64, i64)

%box = type { i64, [20 x i32] }

define { i64, i64 } @swap(i32 %n, ptr byval(%box) %a, ptr byval(%box) %b) noinline {
  %end = icmp eq i32 %n, 0
  br i1 %end, label %stop, label %go
go:
  %m = sub i32 %n, 1
  %r = musttail call { i64, i64 } @swap(i32 %m, ptr byval(%box) %b, ptr byval(%box) %a)
  ret { i64, i64 } %r
stop:
  %x = load i64, ptr %a
  %y = load i64, ptr %b
  %first = insertvalue { i64, i64 } poison, i64 %x, 0
  %both = insertvalue { i64, i64 } %first, i64 %y, 1
  ret { i64, i64 } %both
}

define bfloat @negate(i32 %n, bfloat %x) noinline {
  %end = icmp eq i32 %n, 0
  br i1 %end, label %stop, label %go
go:
  %m = sub i32 %n, 1
  %y = fneg bfloat %x
  %r = musttail call bfloat @negate(i32 %m, bfloat %y)
  ret bfloat %r
stop:
  ret bfloat %x
}

define i64 @forward(i32 %n, ...) noinline {
  %list = alloca ptr
  %end = icmp eq i32 %n, 0
  br i1 %end, label %stop, label %go
go:
  %m = sub i32 %n, 1
  %r = musttail call i64 (i32, ...) @forward(i32 %m, ...)
  ret i64 %r
stop:
  call void @llvm.va_start(ptr %list)
  %x = va_arg ptr %list, i64
  ret i64 %x
}

declare fp128 @fmodl(fp128, fp128)

define fp128 @remainder_of(fp128 %x, fp128 %y) noinline {
  %r = musttail call fp128 @fmodl(fp128 %x, fp128 %y)
  ret fp128 %r
}

@one = constant %box { i64 1, [20 x i32] zeroinitializer }
@two = constant %box { i64 2, [20 x i32] zeroinitializer }

define i32 @check() {
  %pair = call { i64, i64 } @swap(i32 300001, ptr byval(%box) @one, ptr byval(%box) @two)
  %x = extractvalue { i64, i64 } %pair, 0
  %y = extractvalue { i64, i64 } %pair, 1
  call void @expect(i64 %x, i64 2)
  call void @expect(i64 %y, i64 1)

  %negated = call bfloat @negate(i32 300001, bfloat 3.0)
  %three = fptosi bfloat %negated to i64
  call void @expect(i64 %three, i64 -3)

  %kept = call i64 (i32, ...) @forward(i32 300000, i64 4)
  call void @expect(i64 %kept, i64 4)

  %rest = call fp128 @remainder_of(fp128 0xL00000000000000004002A00000000000, fp128 0xL00000000000000004002000000000000)
  %five = fptosi fp128 %rest to i64
  call void @expect(i64 %five, i64 5)
  ret i32 0
}
