; RUN: %llc -asm-verbose=false %s -o - | grep -v functype | FileCheck %s

@table = external global [4 x i32]
declare void @use(ptr)

; CHECK-LABEL: neighbouring_stores:
; CHECK:      i64.const 131073
; CHECK-NEXT: i64.store 0:p2align=1
; CHECK-NEXT: end_function
define void @neighbouring_stores(ptr %p) {
  %second = getelementptr inbounds i8, ptr %p, i32 2
  %third = getelementptr inbounds i8, ptr %p, i32 4
  store i32 0, ptr %third
  store i16 1, ptr %p
  store i16 2, ptr %second
  ret void
}

; CHECK-LABEL: extending_load:
; CHECK:      i64.load32_s 0
; CHECK-NEXT: end_function
define i64 @extending_load(ptr %p) {
  %word = load i32, ptr %p
  %wide = sext i32 %word to i64
  ret i64 %wide
}

; CHECK-LABEL: pooled_address:
; CHECK:      i32.const table
; CHECK-NEXT: local.tee 0
; CHECK-NEXT: call use
; CHECK-NEXT: local.get 0
define void @pooled_address() {
  call void @use(ptr @table)
  call void @use(ptr @table)
  ret void
}
