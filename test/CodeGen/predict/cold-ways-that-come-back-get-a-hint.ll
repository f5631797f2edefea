; A record is the function, its branches, its hints, and for each hint twice the
; branch's rank, plus 1 if the condition is likely.
; RUN: %llc %s -o - | FileCheck %s
; RUN: %llc -O0 %s -o - | FileCheck %s --check-prefix=NONE
; RUN: %llc -mtriple=wasm32-unknown-emscripten %s -o - | FileCheck %s --check-prefix=NONE
; NONE-NOT: branch_hints

declare void @work()
declare void @grow() cold
declare void @abort() noreturn

; CHECK-LABEL: {{^}}cold_call:
; CHECK:       i32.eq{{$}}
; CHECK-NEXT:  if
; CHECK:       .section .custom_section.stackvm.branch_hints
; CHECK-NEXT:  .int32 cold_call@FUNCINDEX
; CHECK-NEXT:  .int8 1
; CHECK-NEXT:  .int8 1
; CHECK-NEXT:  .int8 0
define void @cold_call(i32 %size, i32 %room) {
  %fits = icmp ne i32 %size, %room
  br i1 %fits, label %done, label %full
full:
  call void @grow()
  br label %done
done:
  call void @work()
  ret void
}

; CHECK-LABEL: {{^}}weights:
; CHECK:       i32.lt_u
; CHECK-NEXT:  if
; CHECK-NEXT:  call abort
; CHECK:       i32.eq{{$}}
; CHECK-NEXT:  if
; CHECK:       .int32 weights@FUNCINDEX
; CHECK-NEXT:  .int8 2
; CHECK-NEXT:  .int8 1
; CHECK-NEXT:  .int8 2
define void @weights(i32 %a, i32 %b) {
  %bad = icmp ult i32 %a, %b
  br i1 %bad, label %fail, label %test
fail:
  call void @abort()
  unreachable
test:
  %same = icmp eq i32 %a, %b
  br i1 %same, label %rare, label %done, !prof !{!"branch_weights", i32 1, i32 2000}
rare:
  call void @work()
  br label %done
done:
  call void @work()
  ret void
}

; CHECK-LABEL: {{^}}for_size:
; CHECK-NOT:   for_size@FUNCINDEX
define void @for_size(i1 %full) optsize {
  br i1 %full, label %rare, label %done
rare:
  call void @grow()
  br label %done
done:
  call void @work()
  ret void
}
