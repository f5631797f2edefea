; What has no lowering is refused, with its cause.
; RUN: not %llc -mattr=+simd128 %s -o /dev/null 2>&1 | FileCheck %s

; CHECK: in function 'scalable': scalable vectors belong to other machines
define void @scalable(ptr %p) {
  store <vscale x 4 x i32> zeroinitializer, ptr %p
  ret void
}

; CHECK: in function 'matrix': WebAssembly has no operation for llvm.matrix.transpose
define <4 x float> @matrix(<4 x float> %m) {
  %r = call <4 x float> @llvm.matrix.transpose(<4 x float> %m, i32 2, i32 2)
  ret <4 x float> %r
}

; CHECK: in function 'short_operand': llvm.wasm.anytrue.v2i8 takes only vectors of 128 bits
define i32 @short_operand(<2 x i8> %v) {
  %r = call i32 @llvm.wasm.anytrue(<2 x i8> %v)
  ret i32 %r
}
