; Math intrinsics with two results or an integer operand call libm with the right signatures.
; FLAGS:
; RUN: %check %s

define double @split_and_join(double %x) noinline {
  %f = call {double, i32} @llvm.frexp.f64.i32(double %x)
  %m = extractvalue {double, i32} %f, 0
  %e = extractvalue {double, i32} %f, 1
  %e2 = add i32 %e, 3
  %v = call double @llvm.ldexp.f64.i32(double %m, i32 %e2)
  ret double %v
}

define float @whole_minus_part(float %x) noinline {
  %f = call {float, float} @llvm.modf.f32(float %x)
  %p = extractvalue {float, float} %f, 0
  %w = extractvalue {float, float} %f, 1
  %v = fsub float %w, %p
  ret float %v
}

define double @cos_minus_sin(double %x) noinline {
  %f = call {double, double} @llvm.sincos.f64(double %x)
  %s = extractvalue {double, double} %f, 0
  %c = extractvalue {double, double} %f, 1
  %v = fsub double %c, %s
  ret double %v
}

define i32 @rounded_power(float %x, i32 %n) noinline {
  %p = call float @llvm.powi.f32.i32(float %x, i32 %n)
  %e = call float @llvm.roundeven.f32(float %p)
  %v = call i32 @llvm.lround.i32.f32(float %e)
  ret i32 %v
}

@in1.0 = internal global double 0xC029800000000000
@got1 = internal global double zeroinitializer
@want1 = internal constant double 0xC059800000000000
@in2.0 = internal global float 0x4015000000000000
@got2 = internal global float zeroinitializer
@want2 = internal constant float 0x4013000000000000
@in3.0 = internal global double 0x0000000000000000
@got3 = internal global double zeroinitializer
@want3 = internal constant double 0x3FF0000000000000
@in4.0 = internal global float 0x3FF8000000000000
@in4.1 = internal global i32 3

define internal i1 @same_bytes(ptr %a, ptr %b, i32 %n) noinline {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %more]
  %pa = getelementptr i8, ptr %a, i32 %i
  %pb = getelementptr i8, ptr %b, i32 %i
  %x = load volatile i8, ptr %pa
  %y = load volatile i8, ptr %pb
  %eq = icmp eq i8 %x, %y
  br i1 %eq, label %more, label %done
more:
  %next = add i32 %i, 1
  %go = icmp ult i32 %next, %n
  br i1 %go, label %loop, label %done
done:
  ret i1 %eq
}

define i32 @check() {
check1:
  %a1.0 = load volatile double, ptr @in1.0
  %r1 = call double @split_and_join(double %a1.0)
  store double %r1, ptr @got1
  %ok1 = call i1 @same_bytes(ptr @got1, ptr @want1, i32 8)
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile float, ptr @in2.0
  %r2 = call float @whole_minus_part(float %a2.0)
  store float %r2, ptr @got2
  %ok2 = call i1 @same_bytes(ptr @got2, ptr @want2, i32 4)
  br i1 %ok2, label %check3, label %fail
check3:
  %a3.0 = load volatile double, ptr @in3.0
  %r3 = call double @cos_minus_sin(double %a3.0)
  store double %r3, ptr @got3
  %ok3 = call i1 @same_bytes(ptr @got3, ptr @want3, i32 8)
  br i1 %ok3, label %check4, label %fail
check4:
  %a4.0 = load volatile float, ptr @in4.0
  %a4.1 = load volatile i32, ptr @in4.1
  %r4 = call i32 @rounded_power(float %a4.0, i32 %a4.1)
  %ok4 = icmp eq i32 %r4, 3
  br i1 %ok4, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2], [3, %check3], [4, %check4]
  ret i32 %which
}
