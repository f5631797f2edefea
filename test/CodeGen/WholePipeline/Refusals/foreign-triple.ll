; A triple that is not WebAssembly's is refused.
; RUN: not %llc -mtriple=x86_64-linux-gnu %s -o /dev/null 2>&1 | FileCheck %s

; CHECK: the triple is 'x86_64-{{.*}}'; add -mtriple=wasm32-wasip1
; CHECK-NOT: Stack dump
define void @f() {
  ret void
}
