; RUN: %llc -mattr=+atomics %s -o - | FileCheck %s

; A narrow update needs no mask, before or after.
; CHECK-LABEL: narrow:
; CHECK:       local.get 0
; CHECK-NEXT:  local.get 1
; CHECK-NEXT:  i32.atomic.rmw8.add_u 3
; CHECK-NEXT:  end_function
define zeroext i8 @narrow(ptr %p, i8 %x) {
  %field = getelementptr inbounds i8, ptr %p, i32 3
  %old = atomicrmw add ptr %field, i8 %x monotonic
  ret i8 %old
}

; CHECK-LABEL: signed:
; CHECK:       atomic.load16_u 0
; CHECK:       extend16_s
define i64 @signed(ptr %p) {
  %v = load atomic i16, ptr %p unordered, align 2
  %r = sext i16 %v to i64
  ret i64 %r
}

; CHECK-LABEL: fences:
; CHECK:       atomic.fence
; CHECK-NEXT:  end_function
define void @fences() {
  fence acquire
  fence syncscope("singlethread") seq_cst
  ret void
}

; The instructions would trap on these.
; CHECK-LABEL: beyond:
; CHECK:       call __atomic_load{{$}}
; CHECK:       call __atomic_fetch_add_16
define void @beyond(ptr %p) {
  load atomic i32, ptr %p seq_cst, align 1
  atomicrmw add ptr %p, i128 1 seq_cst
  ret void
}
