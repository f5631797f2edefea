; Members of a large aggregate are loaded where it was, and nothing is copied.
; RUN: %check %s
; RUN: %llc %s -o - | FileCheck %s

%Large = type { i32, [5000 x i32], i8 }
@data = global %Large zeroinitializer

; CHECK-LABEL: pick:
; CHECK-NOT: {{__stack_pointer|memory.copy}}
; CHECK: end_function
define i32 @pick(ptr %p, ptr %member) noinline {
  %all = load %Large, ptr %p
  store i32 1000, ptr %member
  %first = extractvalue %Large %all, 0
  %array = extractvalue %Large %all, 1
  %inner = extractvalue [5000 x i32] %array, 4999
  %sum = add i32 %first, %inner
  ret i32 %sum
}

define i32 @check() {
  %member = getelementptr %Large, ptr @data, i32 0, i32 1, i32 4999
  store i32 3, ptr @data
  store i32 4, ptr %member
  %sum = call i32 @pick(ptr @data, ptr %member)
  %wrong = sub i32 %sum, 7
  ret i32 %wrong
}
