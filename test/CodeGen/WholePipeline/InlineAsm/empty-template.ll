; An empty template costs nothing, yet computes its inputs and orders memory.
; RUN: %llc %s -o - | FileCheck %s --implicit-check-not='{{call[[:space:]]}}' --implicit-check-not=stackvm.asm

; CHECK-LABEL: keeps_input:
; CHECK:      i32.mul
; CHECK-NEXT: drop
define void @keeps_input(i32 %x) {
  %square = mul i32 %x, %x
  call void asm sideeffect "", "r"(i32 %square)
  ret void
}

; CHECK-LABEL: orders_loads:
; CHECK: i32.load16_u
; CHECK: i32.load8_u
define i32 @orders_loads(ptr %p, ptr %q) {
  %first = load i16, ptr %p
  call void asm sideeffect "", "~{memory}"()
  %second = load i8, ptr %q
  %a = zext i16 %first to i32
  %b = zext i8 %second to i32
  %r = sub i32 %b, %a
  ret i32 %r
}
