; RUN: %llc -stop-after=irtranslator %s -o - | FileCheck %s

; CHECK-NOT: G_BRCOND
; CHECK:     G_STACKVM_BR_TABLE %{{[0-9]+}}(s32), [[A:%bb.[0-9]+]], [[B:%bb.[0-9]+]], [[DEFAULT:%bb.[0-9]+]], [[A]], [[DEFAULT]]{{$}}
define i32 @choose(i32 %x) {
  switch i32 %x, label %other [i32 0, label %a
                               i32 1, label %b
                               i32 3, label %a]
a:
  ret i32 10
b:
  ret i32 20
other:
  ret i32 30
}
