; RUN: %llc -asm-verbose=false %s -o - | grep -v functype | FileCheck %s

declare void @use(double)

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

; CHECK-LABEL: pooled_constant:
; CHECK:      f64.const 0x1.4p1
; CHECK-NEXT: local.tee 0
; CHECK-NEXT: call use
; CHECK-NEXT: local.get 0
define void @pooled_constant() {
  call void @use(double 2.5)
  call void @use(double 2.5)
  ret void
}

; CHECK-LABEL: stores_around_a_variable:
; CHECK:      i32.const 513
; CHECK-NEXT: i32.store16 0:p2align=0
; CHECK-NEXT: end_function
define void @stores_around_a_variable(ptr %p, i16 %x) {
  %second = getelementptr inbounds i8, ptr %p, i32 1
  %third = getelementptr inbounds i8, ptr %p, i32 2
  store i8 1, ptr %p
  store i16 %x, ptr %third
  store i8 2, ptr %second
  ret void
}

; CHECK-LABEL: store_over_a_variable:
; CHECK:      i32.store8 0
; CHECK:      i32.store16 0
; CHECK:      i32.store8 1
define void @store_over_a_variable(ptr %p, i16 %x) {
  %second = getelementptr inbounds i8, ptr %p, i32 1
  store i8 1, ptr %p
  store i16 %x, ptr %p
  store i8 2, ptr %second
  ret void
}

; CHECK-LABEL: array_in_a_struct:
; CHECK:      i32.add
; CHECK-NEXT: i32.load8_u 12
define i8 @array_in_a_struct(ptr %p, i32 %i) {
  %array = getelementptr inbounds nuw i8, ptr %p, i32 12
  %element = getelementptr inbounds nuw i8, ptr %array, i32 %i
  %x = load i8, ptr %element
  ret i8 %x
}

; The index may be negative, and an offset does not wrap.
; CHECK-LABEL: signed_index:
; CHECK:      i32.load8_u 0
define i8 @signed_index(ptr %p, i32 %i) {
  %array = getelementptr inbounds nuw i8, ptr %p, i32 12
  %element = getelementptr inbounds i8, ptr %array, i32 %i
  %x = load i8, ptr %element
  ret i8 %x
}

; CHECK-LABEL: is_nan:
; CHECK-NEXT: local.get 0
; CHECK-NEXT: local.get 0
; CHECK-NEXT: f64.ne
; CHECK-NEXT: end_function
define i1 @is_nan(double %x) {
  %nan = fcmp uno double %x, 0.0
  ret i1 %nan
}

; CHECK-LABEL: carry:
; CHECK:      i64.extend_i32_u
; CHECK-NEXT: end_function
define i64 @carry(i64 %a, i64 %b) {
  %x = zext i64 %a to i128
  %y = zext i64 %b to i128
  %sum = add i128 %x, %y
  %high = lshr i128 %sum, 64
  %carry = trunc i128 %high to i64
  ret i64 %carry
}
