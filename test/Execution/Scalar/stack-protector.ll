; A protected function returns as usual, unless it has overrun its buffer.
; RUN: %check %s
; RUN: %llc %s -filetype=obj -o %t.o
; RUN: %link %t.o -mexec-model=reactor -Wl,--export=overrun -o %t.wasm
; RUN: not %run --invoke overrun %t.wasm 2>&1 | FileCheck %s

; CHECK: __stack_chk_fail

define i32 @fill(i32 %length) noinline sspstrong {
  %buffer = alloca [32 x i8]
  call void @llvm.memset(ptr %buffer, i8 1, i32 %length, i1 true)
  %guard = call ptr @llvm.stackguard()
  %is.unset = icmp eq ptr %guard, null
  %result = zext i1 %is.unset to i32
  ret i32 %result
}

define i32 @check() sspreq {
  %result = call i32 @fill(i32 32)
  ret i32 %result
}

define i32 @overrun() {
  %room = alloca [64 x i8]
  store volatile i8 0, ptr %room
  %result = call i32 @fill(i32 40)
  ret i32 %result
}
