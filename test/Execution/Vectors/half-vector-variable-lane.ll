; A lane chosen at run time is replaced in a five-element half vector.
; FLAGS: -mattr=+simd128
; RUN: %check %s

define <5 x half> @replace(<5 x half> %v, half %x, i32 %i) noinline {
  %w = insertelement <5 x half> %v, half %x, i32 %i
  %r = fadd <5 x half> %w, %v
  ret <5 x half> %r
}

@in1.0 = internal global <5 x half> <half 0xH3C00, half 0xH4000, half 0xH4200, half 0xH4400, half 0xH4500>
@in1.1 = internal global half 0xH3800
@in1.2 = internal global i32 3
@got1 = internal global <5 x half> zeroinitializer
@want1 = internal constant <5 x half> <half 0xH4000, half 0xH4400, half 0xH4600, half 0xH4480, half 0xH4900>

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
  %a1.0 = load volatile <5 x half>, ptr @in1.0
  %a1.1 = load volatile half, ptr @in1.1
  %a1.2 = load volatile i32, ptr @in1.2
  %r1 = call <5 x half> @replace(<5 x half> %a1.0, half %a1.1, i32 %a1.2)
  store <5 x half> %r1, ptr @got1
  %ok1 = call i1 @same_bytes(ptr @got1, ptr @want1, i32 10)
  br i1 %ok1, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1]
  ret i32 %which
}
