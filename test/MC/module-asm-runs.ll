; RUN: %check %s

module asm ".globaltype counter, i32"
module asm "counter:"
module asm ".functype twice (i32) -> (i32)"

module asm ".globl sum"
module asm "sum:"
module asm "  .functype sum (i32) -> (i32)"
module asm "  .local i32"
module asm "  loop"
module asm "    local.get 0"
module asm "    i32.const twice"
module asm "    call_indirect (i32) -> (i32)"
module asm "    global.get counter"
module asm "    i32.add"
module asm "    global.set counter"
module asm "    local.get 0"
module asm "    i32.const 1"
module asm "    i32.sub"
module asm "    local.tee 0"
module asm "    br_if 0"
module asm "  end_loop"
module asm "  global.get counter"
module asm "  i32.const 0"
module asm "  i32.load16_u bias+2"
module asm "  i32.add"
module asm "end_function"

module asm ".section .rodata.bias,\22\22,@"
module asm "bias: .int16 1, 1000"
module asm ".size bias, 4"

declare i32 @sum(i32)

define i32 @twice(i32 %x) {
  %r = shl i32 %x, 1
  ret i32 %r
}

define i32 @check() {
  %sum = call i32 @sum(i32 10)
  %r = sub i32 %sum, 1110
  ret i32 %r
}
