; RUN: %check %s
; RUN: %check %s -mattr=+simd128

@stored = global <3 x bfloat> <bfloat 1.0, bfloat 2.0, bfloat 3.0>

define <3 x bfloat> @fetch() noinline {
  %v = load <3 x bfloat>, ptr @stored
  ret <3 x bfloat> %v
}

define <3 x bfloat> @twice(<3 x bfloat> %v) noinline {
  %sum = fadd <3 x bfloat> %v, %v
  ret <3 x bfloat> %sum
}

define i32 @check() {
  %v = call <3 x bfloat> @fetch()
  %w = call <3 x bfloat> @twice(<3 x bfloat> %v)
  %last = extractelement <3 x bfloat> %w, i32 2
  %wrong = fcmp une bfloat %last, 6.0
  %status = zext i1 %wrong to i32
  ret i32 %status
}
