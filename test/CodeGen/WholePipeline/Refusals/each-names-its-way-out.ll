; What cannot be compiled gets status 1, the function's name, the cause and the
; way out, with no stack dump and no output file.
; RUN: rm -f %t.o
; RUN: not %llc %s -filetype=obj -o %t.o 2> %t.errors
; RUN: FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=error: < %t.errors
; RUN: not test -e %t.o

; CHECK: error: in function 'return_address': WebAssembly has no llvm.returnaddress: {{.*}}; pass what the callee needs as an argument
define ptr @return_address() {
  %r = call ptr @llvm.returnaddress(i32 0)
  ret ptr %r
}

; CHECK: error: in function 'register': WebAssembly has no llvm.read_register.i32: there are no registers; use a variable
define i32 @register() {
  %r = call i32 @llvm.read_register.i32(metadata !{!"sp"})
  ret i32 %r
}

; CHECK: error: in function 'trampoline': WebAssembly has no llvm.init.trampoline: a program cannot write code; call through
define void @trampoline(ptr %p) {
  call void @llvm.init.trampoline(ptr %p, ptr @trampoline, ptr null)
  ret void
}

; CHECK: error: in function 'builtin_longjmp': WebAssembly has no llvm.eh.sjlj.longjmp: use setjmp
define void @builtin_longjmp(ptr %p) {
  call void @llvm.eh.sjlj.longjmp(ptr %p)
  unreachable
}

; CHECK: error: in function 'foreign_intrinsic': WebAssembly has no llvm.x86.sse2.pause: it belongs to another machine; compile
define void @foreign_intrinsic() {
  call void @llvm.x86.sse2.pause()
  ret void
}

; CHECK: error: in function 'foreign_float': x86_fp80 and ppc_fp128 belong to other machines; use double or fp128
define ppc_fp128 @foreign_float(ppc_fp128 %x) {
  %r = fadd ppc_fp128 %x, %x
  ret ppc_fp128 %r
}

; CHECK: error: in function 'rounding': WebAssembly always rounds to nearest; remove the call
define void @rounding() {
  call void @llvm.set.rounding(i32 0)
  ret void
}

; CHECK: error: in function 'named_register': asm operand 1 cannot meet its constraint; use "r"
define void @named_register() {
  call void asm sideeffect "", "r,{eax}"(i32 0, i32 1)
  ret void
}

; CHECK: error: in function 'variable_immediate': asm operand 0 cannot meet its constraint
define void @variable_immediate(i32 %x) {
  call void asm sideeffect "", "i"(i32 %x)
  ret void
}

; CHECK: error: in function 'wide_operand': asm operand 0 does not fit in one local; split it
define void @wide_operand(i128 %x) {
  call void asm sideeffect "nop", "r"(i128 %x)
  ret void
}

; CHECK: error: in function 'asm_goto': asm cannot branch or unwind to a label; give it an output
define void @asm_goto() {
  callbr void asm "br ${0:l}", "!i"() to label %next [label %other]
next:
  ret void
other:
  ret void
}

; CHECK: error: in function 'foreign_convention': calling convention 64 belongs to another machine; use the C convention
define x86_stdcallcc void @foreign_convention() {
  ret void
}

; CHECK: error: in function 'calls_foreign': calling convention 65 belongs to another machine
define void @calls_foreign(ptr %f) {
  call x86_fastcallcc void %f()
  ret void
}

; CHECK: error: in function 'next': musttail needs the tail-call feature; add -mattr=+tail-call
define i32 @next(i32 %x) {
  %r = musttail call i32 @next(i32 %x)
  ret i32 %r
}
