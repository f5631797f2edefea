; RUN: %llc -asm-verbose=false %s -o - | FileCheck %s

declare void @use(ptr)

; CHECK-LABEL: frameless:
; CHECK-NOT: __stack_pointer
; CHECK: end_function
define void @frameless(ptr %p) {
  call void @use(ptr %p)
  ret void
}

; CHECK-LABEL: leaf:
; CHECK: global.get __stack_pointer
; CHECK-NOT: global.set
; CHECK: end_function
define void @leaf() {
  %slot = alloca i32
  store volatile i32 1, ptr %slot
  ret void
}

; CHECK-LABEL: shared_slot:
; CHECK: i32.const 400
; CHECK-NEXT: i32.sub
; CHECK-COUNT-2: global.set __stack_pointer
define void @shared_slot() {
  %a = alloca [100 x i32]
  %b = alloca [100 x i32]
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @use(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @use(ptr %b)
  call void @llvm.lifetime.end.p0(ptr %b)
  ret void
}

; CHECK-LABEL: leaf_without_red_zone:
; CHECK-COUNT-2: global.set __stack_pointer
define void @leaf_without_red_zone() noredzone {
  %slot = alloca i32
  store volatile i32 1, ptr %slot
  ret void
}
