; A function with more values live at once than an engine has locals is refused.
; RUN: rm -f %t.o
; RUN: not %llc -O0 -verify-machineinstrs=0 %s -filetype=obj -o %t.o 2>&1 | FileCheck %s
; RUN: not test -e %t.o

; CHECK: error: in function 'pass_on': {{[0-9]+}} values are live at once, but engines allow 50000 locals; split the function
define void @pass_on([51000 x i32] %many, ptr %f) {
  call void %f([51000 x i32] %many)
  ret void
}
