; RUN: rm -f %t.o && not %llc -filetype=obj %s -o %t.o 2>&1 | FileCheck %s
; RUN: not test -e %t.o

; CHECK: in variable 'callback': an object cannot define a global of type v128, funcref
@callback = addrspace(1) global ptr addrspace(20) null
