; Idioms of several IR operations become the one instruction that does them.
; RUN: %llc -mattr=+simd128 %s -o - | FileCheck %s --implicit-check-not=i8x16.shuffle \
; RUN:   --implicit-check-not=extract_lane --implicit-check-not=replace_lane

; CHECK-LABEL: splat_load:
; CHECK: v128.load16_splat 6
define <8 x i16> @splat_load(ptr %p) {
  %at = getelementptr inbounds i16, ptr %p, i32 3
  %x = load i16, ptr %at
  %one = insertelement <8 x i16> poison, i16 %x, i32 0
  %all = shufflevector <8 x i16> %one, <8 x i16> poison, <8 x i32> zeroinitializer
  ret <8 x i16> %all
}

; CHECK-LABEL: lanes_in_memory:
; CHECK: v128.load32_zero
; CHECK: v128.load32_lane {{.*}}2
; CHECK: v128.store32_lane {{.*}}1
define <4 x float> @lanes_in_memory(ptr %p, ptr %q, <4 x float> %v) {
  %x = load float, ptr %p
  %a = insertelement <4 x float> zeroinitializer, float %x, i32 0
  %y = load float, ptr %q
  %b = insertelement <4 x float> %a, float %y, i32 2
  %z = extractelement <4 x float> %v, i32 1
  store float %z, ptr %p
  ret <4 x float> %b
}

; CHECK-LABEL: load_stays_before_store:
; CHECK: i32.load
; CHECK: i32.store
; CHECK: i32x4.splat
define <4 x i32> @load_stays_before_store(ptr %p, ptr %q) {
  %x = load i32, ptr %p
  store i32 0, ptr %q
  %one = insertelement <4 x i32> poison, i32 %x, i32 0
  ret <4 x i32> %one
}

; CHECK-LABEL: extending_load:
; CHECK: i32x4.load16x4_s
define <4 x i32> @extending_load(ptr %p) {
  %v = load <4 x i16>, ptr %p
  %w = sext <4 x i16> %v to <4 x i32>
  ret <4 x i32> %w
}

; CHECK-LABEL: extending_multiply:
; CHECK: i64x2.extmul_high_i32x4_u
define <2 x i64> @extending_multiply(<4 x i32> %a, <4 x i32> %b) {
  %ah = shufflevector <4 x i32> %a, <4 x i32> poison, <2 x i32> <i32 2, i32 3>
  %bh = shufflevector <4 x i32> %b, <4 x i32> poison, <2 x i32> <i32 2, i32 3>
  %x = zext <2 x i32> %ah to <2 x i64>
  %y = zext <2 x i32> %bh to <2 x i64>
  %m = mul <2 x i64> %x, %y
  ret <2 x i64> %m
}

; CHECK-LABEL: dot_product:
; CHECK: i32x4.dot_i16x8_s
define <4 x i32> @dot_product(<8 x i16> %a, <8 x i16> %b) {
  %x = sext <8 x i16> %a to <8 x i32>
  %y = sext <8 x i16> %b to <8 x i32>
  %m = mul <8 x i32> %x, %y
  %odd = shufflevector <8 x i32> %m, <8 x i32> poison, <4 x i32> <i32 1, i32 3, i32 5, i32 7>
  %even = shufflevector <8 x i32> %m, <8 x i32> poison, <4 x i32> <i32 0, i32 2, i32 4, i32 6>
  %r = add <4 x i32> %odd, %even
  ret <4 x i32> %r
}

; CHECK-LABEL: saturating_narrow:
; CHECK-NOT: min_s
; CHECK: i8x16.narrow_i16x8_u
define <16 x i8> @saturating_narrow(<16 x i16> %v) {
  %low = call <16 x i16> @llvm.smax(<16 x i16> %v, <16 x i16> zeroinitializer)
  %high = call <16 x i16> @llvm.smin(<16 x i16> %low, <16 x i16> splat (i16 255))
  %r = trunc <16 x i16> %high to <16 x i8>
  ret <16 x i8> %r
}

; CHECK-LABEL: average:
; CHECK: i8x16.avgr_u
define <16 x i8> @average(<16 x i8> %a, <16 x i8> %b) {
  %x = zext <16 x i8> %a to <16 x i16>
  %y = zext <16 x i8> %b to <16 x i16>
  %up = add <16 x i16> %x, splat (i16 1)
  %sum = add <16 x i16> %up, %y
  %half = lshr <16 x i16> %sum, splat (i16 1)
  %r = trunc <16 x i16> %half to <16 x i8>
  ret <16 x i8> %r
}

; CHECK-LABEL: sign_bits:
; CHECK-NOT: lt_s
; CHECK: i8x16.bitmask
define i16 @sign_bits(<16 x i8> %v) {
  %negative = icmp slt <16 x i8> %v, zeroinitializer
  %bits = bitcast <16 x i1> %negative to i16
  ret i16 %bits
}

; CHECK-LABEL: any_and_all:
; CHECK-DAG: v128.any_true
; CHECK-DAG: i32x4.all_true
define i1 @any_and_all(<4 x i32> %a, <4 x i32> %b) {
  %less = icmp slt <4 x i32> %a, %b
  %any = call i1 @llvm.vector.reduce.or(<4 x i1> %less)
  %set = icmp ne <4 x i32> %a, zeroinitializer
  %all = call i1 @llvm.vector.reduce.and(<4 x i1> %set)
  %r = xor i1 %any, %all
  ret i1 %r
}

; CHECK-LABEL: shift_by_scalar:
; CHECK-NOT: i32.and
; CHECK: i16x8.shr_s
define <8 x i16> @shift_by_scalar(<8 x i16> %v, i32 %n) {
  %short = trunc i32 %n to i16
  %amount = and i16 %short, 15
  %one = insertelement <8 x i16> poison, i16 %amount, i32 0
  %all = shufflevector <8 x i16> %one, <8 x i16> poison, <8 x i32> zeroinitializer
  %r = ashr <8 x i16> %v, %all
  ret <8 x i16> %r
}

; CHECK-LABEL: pseudo_minimum:
; CHECK: f32x4.pmin
define <4 x float> @pseudo_minimum(<4 x float> %a, <4 x float> %b) {
  %less = fcmp olt <4 x float> %b, %a
  %r = select <4 x i1> %less, <4 x float> %b, <4 x float> %a
  ret <4 x float> %r
}

; CHECK-LABEL: splat_through_cast:
; CHECK: f32x4.splat
define <4 x i32> @splat_through_cast(float %x) {
  %one = insertelement <4 x float> poison, float %x, i32 0
  %bits = bitcast <4 x float> %one to <4 x i32>
  %all = shufflevector <4 x i32> %bits, <4 x i32> poison, <4 x i32> zeroinitializer
  ret <4 x i32> %all
}

; CHECK-LABEL: choice_of_bits:
; CHECK: v128.bitselect
define <4 x i32> @choice_of_bits(<4 x i32> %a, <4 x i32> %b, <4 x i32> %mask) {
  %differ = xor <4 x i32> %a, %b
  %taken = and <4 x i32> %differ, %mask
  %chosen = xor <4 x i32> %taken, %b
  ret <4 x i32> %chosen
}

; CHECK-LABEL: no_zero_lane:
; CHECK:      i8x16.all_true
; CHECK-NEXT: end_function
define i1 @no_zero_lane(<16 x i8> %v) {
  %zero = icmp eq <16 x i8> %v, zeroinitializer
  %bits = bitcast <16 x i1> %zero to i16
  %none = icmp eq i16 %bits, 0
  ret i1 %none
}

; CHECK-LABEL: sign_of_difference:
; CHECK: i16x8.sub
define <8 x i16> @sign_of_difference(<8 x i16> %a, <8 x i16> %b) {
  %sign = call <8 x i16> @llvm.scmp(<8 x i16> %a, <8 x i16> %b)
  ret <8 x i16> %sign
}

; CHECK-LABEL: two_lookups:
; CHECK:     v128.store
; CHECK-NOT: v128.store
; CHECK:     end_function
define i8 @two_lookups(<16 x i8> %table, i32 %i, i32 %j) {
  %a = extractelement <16 x i8> %table, i32 %i
  %b = extractelement <16 x i8> %table, i32 %j
  %sum = add i8 %a, %b
  ret i8 %sum
}

; CHECK-LABEL: short_copy:
; CHECK: v128.store 0
; CHECK: v128.store 12
define void @short_copy(ptr %to, ptr %from) {
  call void @llvm.memcpy(ptr %to, ptr %from, i32 28, i1 false)
  ret void
}

@imported = external addrspace(1) global <4 x i32>

; CHECK-LABEL: vector_global:
; CHECK: global.get imported
; CHECK: global.set imported
define <4 x i32> @vector_global(<4 x i32> %new) {
  %old = load <4 x i32>, ptr addrspace(1) @imported
  store <4 x i32> %new, ptr addrspace(1) @imported
  ret <4 x i32> %old
}
