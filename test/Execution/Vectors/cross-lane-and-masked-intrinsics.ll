; Intrinsics that move, skip or combine lanes give known answers.
; RUN: %check %s -O2
; RUN: %check %s -O2 -mattr=+simd128

@failed = internal global i32 0
@input = internal global <4 x i32> <i32 10, i32 20, i32 30, i32 40>
@bytes = internal global <16 x i8> <i8 -1, i8 2, i8 -3, i8 4, i8 -5, i8 6, i8 -7, i8 8, i8 -128, i8 -128, i8 127, i8 127, i8 0, i8 1, i8 2, i8 3>
@bits = internal global i8 10
@spare = internal global <4 x double> zeroinitializer
@buffer = internal global <4 x i32> zeroinitializer

define internal void @expect(i32 %id, <4 x i32> %got, <4 x i32> %want) noinline {
  %differ = icmp ne <4 x i32> %got, %want
  %any = call i1 @llvm.vector.reduce.or(<4 x i1> %differ)
  %old = load i32, ptr @failed
  %new = select i1 %any, i32 %id, i32 %old
  store i32 %new, ptr @failed
  ret void
}

define internal <4 x i32> @variadic(i32 %unused, ...) noinline {
  %list = alloca ptr
  call void @llvm.va_start(ptr %list)
  %short = va_arg ptr %list, <2 x i8>
  %whole = va_arg ptr %list, <4 x i32>
  %keep = va_arg ptr %list, <4 x i1>
  %twice = shufflevector <2 x i8> %short, <2 x i8> poison, <4 x i32> <i32 0, i32 1, i32 0, i32 1>
  %wide = zext <4 x i8> %twice to <4 x i32>
  %sum = add <4 x i32> %wide, %whole
  %kept = select <4 x i1> %keep, <4 x i32> %sum, <4 x i32> zeroinitializer
  ret <4 x i32> %kept
}

define i32 @check() {
  %v = load volatile <4 x i32>, ptr @input
  %bits = load volatile i8, ptr @bits
  %nibble = trunc i8 %bits to i4
  %odd = bitcast i4 %nibble to <4 x i1>

  %r1 = call <4 x i32> @llvm.masked.load(ptr @input, <4 x i1> %odd, <4 x i32> splat (i32 7))
  call void @expect(i32 1, <4 x i32> %r1, <4 x i32> <i32 7, i32 20, i32 7, i32 40>)
  %r2 = call <4 x i32> @llvm.masked.expandload(ptr @input, <4 x i1> %odd, <4 x i32> splat (i32 7))
  call void @expect(i32 2, <4 x i32> %r2, <4 x i32> <i32 7, i32 10, i32 7, i32 20>)
  ; The lanes that are off point outside the memory.
  %from = getelementptr i32, ptr @input, <4 x i32> <i32 500000000, i32 3, i32 500000000, i32 0>
  %r3 = call <4 x i32> @llvm.masked.gather(<4 x ptr> %from, <4 x i1> %odd, <4 x i32> zeroinitializer)
  call void @expect(i32 3, <4 x i32> %r3, <4 x i32> <i32 0, i32 40, i32 0, i32 10>)
  %to = getelementptr i32, ptr @buffer, <4 x i32> <i32 500000000, i32 3, i32 500000000, i32 2>
  call void @llvm.masked.scatter(<4 x i32> %v, <4 x ptr> %to, <4 x i1> %odd)
  call void @llvm.masked.compressstore(<4 x i32> %v, ptr @buffer, <4 x i1> %odd)
  %r4 = load <4 x i32>, ptr @buffer
  call void @expect(i32 4, <4 x i32> %r4, <4 x i32> <i32 20, i32 40, i32 40, i32 20>)

  %r5 = call <4 x i32> @llvm.experimental.vector.compress(<4 x i32> %v, <4 x i1> %odd, <4 x i32> splat (i32 7))
  call void @expect(i32 5, <4 x i32> %r5, <4 x i32> <i32 20, i32 40, i32 7, i32 7>)
  %reversed = call <4 x i32> @llvm.vector.reverse(<4 x i32> %v)
  %r6 = call <4 x i32> @llvm.vector.splice.right(<4 x i32> %v, <4 x i32> %reversed, i32 1)
  call void @expect(i32 6, <4 x i32> %r6, <4 x i32> <i32 40, i32 40, i32 30, i32 20>)
  %halves = call { <2 x i32>, <2 x i32> } @llvm.vector.deinterleave2(<4 x i32> %v)
  %even = extractvalue { <2 x i32>, <2 x i32> } %halves, 0
  %r7 = call <4 x i32> @llvm.vector.interleave2(<2 x i32> %even, <2 x i32> <i32 1, i32 2>)
  call void @expect(i32 7, <4 x i32> %r7, <4 x i32> <i32 10, i32 1, i32 30, i32 2>)
  %base = zext i8 %bits to i32
  %active = call <4 x i1> @llvm.get.active.lane.mask(i32 %base, i32 13)
  %r8 = zext <4 x i1> %active to <4 x i32>
  call void @expect(i32 8, <4 x i32> %r8, <4 x i32> <i32 1, i32 1, i32 1, i32 0>)

  %b = load volatile <16 x i8>, ptr @bytes
  %wide = sext <16 x i8> %b to <16 x i32>
  %squares = mul <16 x i32> %wide, %wide
  %partial = call <4 x i32> @llvm.vector.partial.reduce.add(<4 x i32> %v, <16 x i32> %squares)
  %sum = call i32 @llvm.vector.reduce.add(<4 x i32> %partial)
  %plain = call i32 @llvm.vector.reduce.add(<16 x i32> %wide)
  %first = call i32 @llvm.experimental.cttz.elts(<4 x i1> %odd, i1 false)
  %least = call i32 @llvm.vp.reduce.umin(i32 99, <4 x i32> %v, <4 x i1> %odd, i32 3)
  %s1 = insertelement <4 x i32> poison, i32 %sum, i32 0
  %s2 = insertelement <4 x i32> %s1, i32 %plain, i32 1
  %s3 = insertelement <4 x i32> %s2, i32 %first, i32 2
  %r9 = insertelement <4 x i32> %s3, i32 %least, i32 3
  call void @expect(i32 9, <4 x i32> %r9, <4 x i32> <i32 65344, i32 8, i32 1, i32 20>)

  %r10 = call <4 x i32> @llvm.vp.merge(<4 x i1> %odd, <4 x i32> %v, <4 x i32> zeroinitializer, i32 3)
  call void @expect(i32 10, <4 x i32> %r10, <4 x i32> <i32 0, i32 20, i32 0, i32 0>)
  %r11 = call <4 x i32> (i32, ...) @variadic(i32 0, <2 x i8> <i8 1, i8 2>, <4 x i32> %v, <4 x i1> %odd)
  call void @expect(i32 11, <4 x i32> %r11, <4 x i32> <i32 0, i32 22, i32 0, i32 42>)
  %r12 = call <4 x i32> @llvm.experimental.vp.reverse(<4 x i32> %v, <4 x i1> splat (i1 true), i32 4)
  call void @expect(i32 12, <4 x i32> %r12, <4 x i32> %reversed)
  %r13 = call <4 x i32> @llvm.experimental.vp.strided.load(ptr @input, i32 0, <4 x i1> splat (i1 true), i32 4)
  call void @expect(i32 13, <4 x i32> %r13, <4 x i32> splat (i32 10))

  ; Operations on constants, poison among them, fold to nothing that lacks a lowering.
  %count = call i32 @llvm.experimental.cttz.elts(<4 x i1> <i1 0, i1 0, i1 1, i1 0>, i1 false)
  %floats = fptrunc <2 x double> poison to <2 x float>
  %doubles = fpext <4 x float> poison to <4 x double>
  store volatile <4 x double> %doubles, ptr @spare
  store volatile <2 x float> %floats, ptr @spare
  %r14 = insertelement <4 x i32> zeroinitializer, i32 %count, i32 1
  call void @expect(i32 14, <4 x i32> %r14, <4 x i32> <i32 0, i32 2, i32 0, i32 0>)

  %result = load i32, ptr @failed
  ret i32 %result
}
