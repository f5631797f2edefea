; Requests for one custom section are joined, and a common symbol becomes weak.
;
; RUN: %llc -filetype=obj %s -o - | obj2yaml | FileCheck %s

; CHECK:      Name: tentative
; CHECK-NEXT: Flags: [ BINDING_WEAK ]
@tentative = common global i32 0

; CHECK-LABEL: Name: producers
; CHECK:       Name: rustc
; CHECK-NEXT:  Version: 1.2.3
; CHECK-NEXT:  Name: StackVM

; RUN: %llc -filetype=obj %s -o - | obj2yaml | FileCheck %s --check-prefix=NOTE
; NOTE:      Name: note
; NOTE-NEXT: Payload: '610062'
!wasm.custom_sections = !{!0, !1}
!0 = !{!"note", !"a\00"}
!1 = !{!"note", !"b"}

!llvm.ident = !{!2}
!2 = !{!"rustc version 1.2.3"}
