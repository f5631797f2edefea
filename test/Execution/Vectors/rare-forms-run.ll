; Vector lengths, hints that hold vectors, atomic vectors of pointers, and
; vectors with too many lanes to pass one by one.
; RUN: llvm-link -S %s %S/../Scalar/Inputs/expect.ll -o %t.ll
; RUN: %check %t.ll
; RUN: %check %t.ll -mattr=+simd128,+atomics
; RUN: %llc -mtriple=wasm64 -mattr=+atomics %s -o - | FileCheck %s

declare void @expect(i64, i64)
@pair = global [2 x ptr] zeroinitializer, align 16

define i64 @length(i64 %left, <3 x i8> %hint) noinline {
  call void @llvm.assume(i1 true) ["ignore"(<3 x i8> %hint)]
  call void @llvm.donothing() ["hint"(<3 x i8> %hint)]
  %lanes = call i32 @llvm.experimental.get.vector.length(i64 %left, i32 4, i1 false)
  %wide = zext i32 %lanes to i64
  ret i64 %wide
}

; CHECK-LABEL: exchange:
; CHECK: call __atomic_store_16
; CHECK: call __atomic_load_16
define ptr @exchange(ptr %p) noinline {
  %v = insertelement <2 x ptr> zeroinitializer, ptr %p, i32 1
  store atomic <2 x ptr> %v, ptr @pair seq_cst, align 16
  %back = load atomic <2 x ptr>, ptr @pair seq_cst, align 16
  %second = extractelement <2 x ptr> %back, i32 1
  ret ptr %second
}

define <100 x i16> @double(<100 x i16> %v) noinline {
  %r = add <100 x i16> %v, %v
  ret <100 x i16> %r
}

define i32 @check() {
  %few = call i64 @length(i64 3, <3 x i8> zeroinitializer)
  call void @expect(i64 %few, i64 3)
  %many = call i64 @length(i64 u0x100000001, <3 x i8> zeroinitializer)
  call void @expect(i64 %many, i64 4)

  %p = call ptr @exchange(ptr inttoptr (i32 77 to ptr))
  %address = ptrtoint ptr %p to i64
  call void @expect(i64 %address, i64 77)

  %steps = call <100 x i16> @llvm.stepvector()
  %even = call <100 x i16> @double(<100 x i16> %steps)
  %on = icmp ugt <100 x i16> %even, splat (i16 180)
  %kept = call <100 x i16> @llvm.experimental.vector.compress(<100 x i16> %even, <100 x i1> %on, <100 x i16> %steps)
  %last = extractelement <100 x i16> %kept, i32 8
  %last.wide = zext i16 %last to i64
  call void @expect(i64 %last.wide, i64 198)
  %rest = extractelement <100 x i16> %kept, i32 9
  %rest.wide = zext i16 %rest to i64
  call void @expect(i64 %rest.wide, i64 9)
  ret i32 0
}
