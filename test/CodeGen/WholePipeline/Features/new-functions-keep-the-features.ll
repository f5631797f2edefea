; Thunks, wrappers and the functions for destructors have their module's
; features, and so does a helper that the optimiser left unmarked.
; RUN: %llc -target-abi=experimental-mv %s -o - | FileCheck %s --implicit-check-not=bulk-memory --implicit-check-not=memory.copy

; CHECK-DAG: fmodl.multivalue:
; CHECK-DAG: register_call_dtors:
; CHECK-DAG: __main_argc_argv:
; CHECK-DAG: call memcpy

declare fp128 @fmodl(fp128, fp128)
@pointers = global [2 x ptr] [ptr @fmodl, ptr @helper]
@llvm.global_dtors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @helper, ptr null }]

define internal void @helper() {
  ret void
}

define i32 @main(i32 %n, ptr %to, ptr %from) "target-cpu"="mvp" "target-features"="+multivalue" {
  call void @llvm.memcpy(ptr %to, ptr %from, i32 %n, i1 false)
  ret i32 0
}
