; What would put a reference in memory, or give a global an address, is refused.
;
; RUN: not %llc %s -o /dev/null 2>&1 | FileCheck %s --implicit-check-not=error

; CHECK: error: in variable 'seven': a global or table in an object starts as zero
@seven = addrspace(1) global i32 7
; CHECK: error: in variable 'pair': address space 1 takes one value, or an array of references
@pair = addrspace(1) global { i32, i32 } undef
; CHECK: error: in variable 'in_memory': a reference cannot be in linear memory
@in_memory = global ptr addrspace(10) undef
@its_address = global ptr @in_memory

@global = addrspace(1) global i32 0
@functions = addrspace(1) global [0 x ptr addrspace(20)] undef

; CHECK: error: in function 'store': a reference cannot be in linear memory; keep it in a table
define void @store(ptr addrspace(10) %r, ptr %p) {
  store ptr addrspace(10) %r, ptr %p
  ret void
}

; CHECK: error: in function 'number': a reference is not a number
define i32 @number(ptr addrspace(10) %r) {
  %n = ptrtoint ptr addrspace(10) %r to i32
  ret i32 %n
}

; CHECK: error: in function 'compare': a reference can only be compared with null
define i1 @compare(ptr addrspace(10) %a, ptr addrspace(10) %b) {
  %same = icmp eq ptr addrspace(10) %a, %b
  ret i1 %same
}

; CHECK: error: in function 'address': a WebAssembly global or table has no address
define ptr addrspace(1) @address() {
  ret ptr addrspace(1) @global
}

; CHECK: error: in function 'unnamed': a WebAssembly global or table has no address
define i32 @unnamed(ptr addrspace(1) %p) {
  %r = load i32, ptr addrspace(1) %p
  ret i32 %r
}

; CHECK: error: in function 'mismatch': llvm.wasm.table.get.externref needs the name of a table of its type
define ptr addrspace(10) @mismatch() {
  %r = call ptr addrspace(10) @llvm.wasm.table.get.externref(ptr addrspace(1) @functions, i32 0)
  ret ptr addrspace(10) %r
}

; CHECK: error: in function 'second_memory': llvm.wasm.memory.size needs memory 0
define i32 @second_memory() {
  %r = call i32 @llvm.wasm.memory.size.i32(i32 1)
  ret i32 %r
}
