; Each function is refused once, with the feature that it lacks.
;
; RUN: not %llc -mcpu=mvp %s -o %t.s 2>&1 | FileCheck %s --implicit-check-not=error
; RUN: not ls %t.s

; CHECK: error: in function 'notify': llvm.wasm.memory.atomic.notify needs the atomics feature; add -mattr=+atomics
define i32 @notify(ptr %p) {
  %r = call i32 @llvm.wasm.memory.atomic.notify(ptr %p, i32 1)
  ret i32 %r
}

; CHECK: error: in function 'saturate': {{.*}} needs the nontrapping-fptoint feature
define i32 @saturate(float %x) {
  %r = call i32 @llvm.wasm.trunc.saturate.signed(float %x)
  ret i32 %r
}

; CHECK: error: in function 'null': llvm.wasm.ref.null.extern needs the reference-types feature
define void @null() {
  call ptr addrspace(10) @llvm.wasm.ref.null.extern()
  ret void
}

; CHECK: error: in function 'test': llvm.wasm.ref.test.func needs the gc feature
define i32 @test(ptr %f) {
  %r = call i32 (ptr, ...) @llvm.wasm.ref.test.func(ptr %f, token poison)
  ret i32 %r
}

; CHECK: error: in function 'bitmask': {{.*}} needs the simd128 feature
define i32 @bitmask(<4 x i32> %v) {
  %r = call i32 @llvm.wasm.bitmask(<4 x i32> %v)
  ret i32 %r
}

; CHECK: error: in function 'relaxed': {{.*}} needs the relaxed-simd feature
define <4 x float> @relaxed(<4 x float> %v) {
  %r = call <4 x float> @llvm.wasm.relaxed.min(<4 x float> %v, <4 x float> %v)
  ret <4 x float> %r
}

; CHECK: error: in function 'half': llvm.wasm.loadf16.f32 needs the fp16 feature
define float @half(ptr %p) {
  %r = call float @llvm.wasm.loadf16.f32(ptr %p)
  ret float %r
}

; CHECK: error: in function 'reference': a reference needs the reference-types feature
define ptr addrspace(10) @reference(ptr addrspace(10) %r) {
  ret ptr addrspace(10) %r
}
