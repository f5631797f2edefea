; RUN: %llc %s -o - | FileCheck %s --strict-whitespace
; RUN: %llc %s -o - -stackvm-show-stack | FileCheck %s --check-prefix=STACK
; RUN: %llc %s -o - -asm-verbose=false | FileCheck %s --check-prefix=PLAIN

declare i64 @next(i32)

; CHECK: .functype{{.}}next (i32) -> (i64)
; CHECK: {{^}}drain:
; CHECK: {{^.}}loop{{ +}}# L1
; CHECK-NEXT: {{^.}}  local.get 0
; CHECK-NEXT: {{^.}}  call next
; CHECK: {{^.}}  br_if 0{{ +}}# repeat L1
; CHECK-NEXT: {{^.}}end_loop{{ +}}# L1

; STACK: local.get 0 # [i32]
; STACK-NEXT: call next # [i64]
; STACK-NEXT: i64.const 7 # [i64, i64]
; STACK-NEXT: i64.{{.*}} # [i32]
; STACK-NEXT: br_if 0 # repeat L1 []

; PLAIN: br_if 0{{$}}
define void @drain(i32 %queue) {
entry:
  br label %loop
loop:
  %item = call i64 @next(i32 %queue)
  %more = icmp ugt i64 %item, 7
  br i1 %more, label %loop, label %done
done:
  ret void
}
