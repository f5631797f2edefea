; RUN: %llc -target-abi=experimental-mv -stop-after=irtranslator %s -o - | FileCheck %s --check-prefixes=CHECK,STACK
; RUN: %llc -stop-after=irtranslator %s -o - | FileCheck %s --check-prefixes=CHECK,MEMORY

declare {i32, double, i64} @three(float, ptr)

; CHECK-LABEL: name: direct
; STACK:  [[X:%[0-9]+]]:_(s32), [[P:%[0-9]+]]:_(p0) = G_STACKVM_ARGS &fi.
; STACK:  [[A:%[0-9]+]]:_(s32), [[B:%[0-9]+]]:_(s64), [[C:%[0-9]+]]:_(s64) = G_STACKVM_CALL @three, [[X]](s32), [[P]](p0), &iFI.fi
; STACK-NEXT: G_STACKVM_RETURN [[A]](s32), [[B]](s64), [[C]](s64), &.iFI
; MEMORY: G_STACKVM_ARGS &ifi.
; MEMORY: {{^ *}}G_STACKVM_CALL @three, {{.*}}, &.ifi
; MEMORY: G_STACKVM_RETURN &.{{$}}
define {i32, double, i64} @direct(float %x, ptr %p) {
  %all = call {i32, double, i64} @three(float %x, ptr %p)
  ret {i32, double, i64} %all
}

; CHECK-LABEL: name: indirect
; STACK:      [[F:%[0-9]+]]:_(p0) = G_STACKVM_ARGS
; STACK-NEXT: [[LOW:%[0-9]+]]:_(s64), [[HIGH:%[0-9]+]]:_(s64) = G_STACKVM_CALL [[F]](p0), &II.
; STACK-NEXT: G_MERGE_VALUES [[LOW]](s64), [[HIGH]](s64)
define i128 @indirect(ptr %f) {
  %wide = call i128 %f()
  ret i128 %wide
}
