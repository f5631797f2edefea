; Double vectors are assembled from lanes of overlapping vector and scalar loads.
; FLAGS: -mattr=+simd128
; RUN: %check %s

@points = internal global [4 x double] [double 1.5, double 2.5, double 4.0, double 8.0]
define <2 x double> @gather(i32 %i) noinline {
  %p = getelementptr double, ptr @points, i32 %i
  %q = getelementptr double, ptr %p, i32 1
  %v = load <2 x double>, ptr %q, align 8
  %x = load double, ptr %p
  %lo = extractelement <2 x double> %v, i32 0
  %t = insertelement <2 x double> poison, double %lo, i32 0
  %w = insertelement <2 x double> %t, double %x, i32 1
  %r = fmul <2 x double> %w, %v
  ret <2 x double> %r
}

@in1.0 = internal global i32 1
@got1 = internal global <2 x double> zeroinitializer
@want1 = internal constant <2 x double> <double 0x4030000000000000, double 0x4034000000000000>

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
  %a1.0 = load volatile i32, ptr @in1.0
  %r1 = call <2 x double> @gather(i32 %a1.0)
  store <2 x double> %r1, ptr @got1
  %ok1 = call i1 @same_bytes(ptr @got1, ptr @want1, i32 16)
  br i1 %ok1, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1]
  ret i32 %which
}
