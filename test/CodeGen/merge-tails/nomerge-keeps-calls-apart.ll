; Each call then has its own place in a trace.
; RUN: %llc %s -o - | FileCheck %s

declare void @work()
declare void @fail(i32, i32) noreturn

; CHECK-LABEL:   {{^}}merged:
; CHECK:         call fail
; CHECK-NOT:     call fail
; CHECK-LABEL:   {{^}}kept_apart:
; CHECK-COUNT-2: call fail
define void @merged(i1 %a, i1 %b) {
  br i1 %a, label %first, label %next
first:
  call void @fail(i32 1, i32 2)
  unreachable
next:
  call void @work()
  br i1 %b, label %second, label %done
second:
  call void @fail(i32 1, i32 2)
  unreachable
done:
  ret void
}

define void @kept_apart(i1 %a, i1 %b) {
  br i1 %a, label %first, label %next
first:
  call void @fail(i32 1, i32 2) nomerge
  unreachable
next:
  call void @work()
  br i1 %b, label %second, label %done
second:
  call void @fail(i32 1, i32 2) nomerge
  unreachable
done:
  ret void
}
