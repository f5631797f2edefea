; RUN: %llc -asm-verbose=false %s -o - | grep -v functype | FileCheck %s

declare void @f()
declare void @g()

; CHECK-LABEL: diamond:
; CHECK:      if
; CHECK-NEXT: call {{f|g}}
; CHECK-NEXT: else
; CHECK-NEXT: call {{f|g}}
; CHECK-NEXT: end_if
; CHECK-NEXT: end_function
define void @diamond(i1 zeroext %c) {
  br i1 %c, label %yes, label %no
yes:
  call void @f()
  br label %done
no:
  call void @g()
  br label %done
done:
  ret void
}

; The counter starts at zero because its local does.
; CHECK-LABEL: counted:
; CHECK-NEXT: .local i32
; CHECK-NEXT: loop
; CHECK:      i32.ne
; CHECK-NEXT: br_if 0
; CHECK-NEXT: end_loop
; CHECK-NEXT: end_function
define void @counted(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  call void @f()
  %next = add i32 %i, 1
  %over = icmp eq i32 %next, %n
  br i1 %over, label %done, label %loop
done:
  ret void
}

; CHECK-LABEL: two_entries:
; CHECK: loop
; CHECK: br_table
; CHECK-DAG: call f
; CHECK-DAG: call g
; CHECK: end_loop
define void @two_entries(i1 zeroext %c) {
  br i1 %c, label %a, label %b
a:
  call void @f()
  br label %b
b:
  call void @g()
  br label %a
}
