; The code is what LLVM's assembler makes of the text.
;
; RUN: %llc -mattr=+wide-arithmetic,+atomics %s -o %t.s
; RUN: llvm-mc -triple=wasm32 -mattr=+wide-arithmetic,+atomics -show-encoding %t.s | FileCheck %s
; RUN: llvm-mc -triple=wasm32 -mattr=+wide-arithmetic,+atomics -filetype=obj %t.s -o - \
; RUN:   | obj2yaml | grep Body: > %t.theirs
; RUN: %llc -mattr=+wide-arithmetic,+atomics -filetype=obj %s -o - \
; RUN:   | obj2yaml | grep Body: | diff - %t.theirs

; Both results stay on the stack for the next instruction.
; CHECK-LABEL: chain:
; CHECK:      i64.mul_wide_u # encoding: [0xfc,0x16]
; CHECK-NEXT: local.get
; CHECK-NEXT: local.get
; CHECK-NEXT: i64.mul_wide_s # encoding: [0xfc,0x15]
; CHECK-NEXT: i64.add128 # encoding: [0xfc,0x13]
; CHECK-NEXT: local.get
; CHECK-NEXT: local.get
; CHECK-NEXT: i64.sub128 # encoding: [0xfc,0x14]
; CHECK-NEXT: i64.xor
define i64 @chain(i64 %a, i64 %b, i128 %c) {
  %ua = zext i64 %a to i128
  %ub = zext i64 %b to i128
  %sa = sext i64 %a to i128
  %sb = sext i64 %b to i128
  %u = mul i128 %ua, %ub
  %s = mul i128 %sa, %sb
  %sum = add i128 %u, %s
  %r = sub i128 %sum, %c
  %top = lshr i128 %r, 64
  %low = trunc i128 %r to i64
  %high = trunc i128 %top to i64
  %both = xor i64 %low, %high
  ret i64 %both
}

; CHECK-LABEL: atomics:
; CHECK: i32.atomic.rmw16.cmpxchg_u 0 # encoding: [0xfe,0x4b,0x01,0x00]
; CHECK: atomic.fence # encoding: [0xfe,0x03,0x00]
define void @atomics(ptr %p) {
  cmpxchg ptr %p, i16 1, i16 2 seq_cst seq_cst
  atomicrmw xchg ptr %p, i64 1 seq_cst
  store atomic i8 1, ptr %p seq_cst, align 1
  fence seq_cst
  ret void
}
