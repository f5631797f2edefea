; RUN: not %llc -filetype=obj %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=error:

; The compiler declares what it knows of, even if no code has used it yet.
declare i64 @later(i32)

define i64 @right(i32 %x) {
  %r = call i64 asm "global.get __stack_pointer\0Alocal.get $1\0Ai32.add\0Acall later\0Alocal.set $0", "=r,r"(i32 %x)
  ret i64 %r
}

; A statement cannot touch the values or the constructs around it.
define void @wrong(i64 %x) {
; CHECK: error: {{.*}}expected [i32] on the stack, but found [i64]
  call void asm sideeffect "local.get $0\0Ai32.eqz\0Adrop", "r"(i64 %x)
; CHECK: error: {{.*}}[i32] is left on the stack
  call void asm sideeffect "i32.const 1", ""()
; CHECK: error: {{.*}}no enclosing construct has depth 1
  call void asm sideeffect "block\0Abr 1\0Aend_block", ""()
; CHECK: error: {{.*}}a 'loop' has no end
  call void asm sideeffect "loop", ""()
; CHECK: error: {{.*}}inline assembly cannot end its function
  call void asm sideeffect "end_function", ""()
  ret void
}
