; The intrinsics that ask about the machine get its answers, and hints vanish.
; RUN: llvm-link -S %s %S/Inputs/expect.ll -o %t.ll
; RUN: %check %t.ll
; RUN: %check %t.ll -O2 -mcpu=mvp

declare void @expect(i64, i64)

@buffer = global [100 x i8] zeroinitializer, align 8

define ptr @inner_frame() noinline {
  %room = alloca [200 x i8]
  store volatile i8 0, ptr %room
  %frame = call ptr @llvm.frameaddress(i32 0)
  ret ptr %frame
}

define void @floating_point() strictfp {
  %mode = call i32 @llvm.get.rounding()
  call void @llvm.set.rounding(i32 1)
  %slot = alloca i32
  store volatile i32 %mode, ptr %slot
  %saved = load volatile i32, ptr %slot
  call void @llvm.set.rounding(i32 %saved)
  %env = call i32 @llvm.get.fpenv.i32()
  call void @llvm.set.fpenv(i32 %env)
  call void @llvm.reset.fpenv()
  %modes = call i32 @llvm.get.fpmode.i32()
  call void @llvm.set.fpmode(i32 %modes)
  call void @llvm.reset.fpmode()

  %x = call double @llvm.experimental.constrained.sitofp.f64.i32(i32 %saved, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %y = call double @llvm.experimental.constrained.fmuladd.f64(double %x, double 3.0, double 0.5, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %fenced = call double @llvm.arithmetic.fence(double %y)
  %h = call i16 @llvm.convert.to.fp16(double %fenced)
  %z = call float @llvm.convert.from.fp16.f32(i16 %h)
  %n = call i64 @llvm.experimental.constrained.llround.i64.f32(float %z, metadata !"fpexcept.strict")
  %less = call i1 @llvm.experimental.constrained.fcmps.f32(float %z, float 4.0, metadata !"olt", metadata !"fpexcept.strict")
  %r = select i1 %less, i64 %n, i64 0
  call void @expect(i64 %r, i64 4)
  ret void
}

define void @memory() {
  call void @llvm.memset.inline(ptr @buffer, i8 1, i32 100, i1 false)
  call void @llvm.memset.element.unordered.atomic(ptr align 4 @buffer, i8 2, i32 4, i32 4)
  call void @llvm.memcpy.element.unordered.atomic(ptr align 4 getelementptr (i8, ptr @buffer, i32 92), ptr align 4 @buffer, i32 4, i32 4)
  %tail = load i64, ptr getelementptr (i8, ptr @buffer, i32 92)
  call void @expect(i64 %tail, i64 u0x0101010102020202)
  ret void
}

define i32 @check() {
  call void @floating_point()
  call void @memory()

  %cycles = call i64 @llvm.readcyclecounter()
  %ticks = call i64 @llvm.readsteadycounter()
  call void @expect(i64 %cycles, i64 %ticks)
  call void @llvm.clear_cache(ptr @buffer, ptr @buffer)
  call void @llvm.eh.unwind.init()
  call void @llvm.pcmarker(i32 1)
  call void @llvm.prefetch(ptr @buffer, i32 0, i32 3, i32 1)
  call void (...) @llvm.fake.use(i64 %cycles)
  call void @llvm.sideeffect()
  call void @llvm.donothing()

  %outer = call ptr @llvm.frameaddress(i32 0)
  %top = call ptr @llvm.stackaddress.p0()
  %inner = call ptr @inner_frame()
  %beyond = call ptr @llvm.frameaddress(i32 1)
  %is.below = icmp ult ptr %inner, %outer
  %is.top = icmp eq ptr %top, %outer
  %is.null = icmp eq ptr %beyond, null
  %may = call i1 @llvm.experimental.widenable.condition()
  %all2 = and i1 %is.below, %is.top
  %all3 = and i1 %all2, %is.null
  %all = and i1 %all3, %may
  %result = select i1 %all, i32 0, i32 1
  ret i32 %result
}
