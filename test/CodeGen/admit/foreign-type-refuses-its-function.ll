; A type in a function's body refuses that function, and no other.
; RUN: not %llc -start-before=stackvm-admit -stop-after=stackvm-admit %s -o /dev/null 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=error

define void @ordinary() {
  ret void
}

; CHECK: error: in function 'scalable': {{.*}}scalable
define void @scalable(ptr %p) {
  %v = load <vscale x 4 x i32>, ptr %p
  ret void
}
