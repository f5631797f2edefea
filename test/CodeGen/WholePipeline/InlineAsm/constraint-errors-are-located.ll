; RUN: not %llc %s -o /dev/null 2>&1 | FileCheck %s --implicit-check-not=error:

; clang turns the number in `srcloc` back into a file, a line and a column.
define i128 @two_mistakes(i32 %x) {
; CHECK-DAG: error: {{.*}}asm operand 0 cannot meet its constraint{{.*}} at line 11
  call void asm sideeffect "nop", "i"(i32 %x), !srcloc !{i64 11}
; CHECK-DAG: error: {{.*}}asm operand 0 does not fit in one local{{.*}} at line 22
  %r = call i128 asm "local.set $0", "=r"(), !srcloc !{i64 22}
  ret i128 %r
}
