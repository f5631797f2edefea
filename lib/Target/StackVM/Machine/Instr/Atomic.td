// Atomic accesses to shared memory. All are sequentially consistent, and trap
// unless naturally aligned.

// An access that also takes `operands`, and gives a `type`.
class Exchange<int opcode, string mnemonic, ValueType type, int width, dag operands>
    : Inst<opcode, mnemonic, (outs ClassOf<type>.Value:$result),
           !con(AccessOperands, operands), MemoryAccess> {
  let Log2AccessSize = !logtwo(!div(width, 8));
  let mayLoad = true;
  let mayStore = true;
}

// Each operation comes in seven shapes, and `shape` is the place of this one.
multiclass Atomics<ValueType type, int width, int shape> {
  defvar Class = ClassOf<type>.Value;
  defvar isNarrow = !lt(width, type.Size);
  defvar w = !if(isNarrow, !cast<string>(width), "");
  defvar u = !if(isNarrow, "_u", "");
  defvar U = !toupper(u);

  def _ATOMIC_LOAD#w#U
      : Load<!add(0xfe0010, shape), "atomic.load"#w#u,
             !cast<SDPatternOperator>("atomic_load_"#!if(isNarrow, "azext_", "nonext_")#width),
             type, width>;
  def _ATOMIC_STORE#w : Store<!add(0xfe0017, shape), "atomic.store"#w,
                              !cast<PatFrag>("atomic_store_"#width), type, width>;

  foreach i = 0...5 in {
    defvar name = ["add", "sub", "and", "or", "xor", "xchg"][i];
    defvar node = !cast<PatFrag>(
        "atomic_"#!if(!eq(name, "xchg"), "swap", "load_"#name)#"_i"#width);
    def _ATOMIC_RMW#w#_#!toupper(name)#U
        : Exchange<!add(0xfe001e, !mul(7, i), shape), type#".atomic.rmw"#w#"."#name#u,
                   type, width, (ins Class:$value)> {
      let Pattern = [(set type:$result, (node Pointer, type:$value))];
    }
  }

  def _ATOMIC_RMW#w#_CMPXCHG#U
      : Exchange<!add(0xfe0048, shape), type#".atomic.rmw"#w#".cmpxchg"#u, type, width,
                 (ins Class:$expected, Class:$value)> {
    let Pattern = [(set type:$result, (!cast<PatFrag>("atomic_cmp_swap_i"#width)
                                          Pointer, type:$expected, type:$value))];
  }
}

class Wait<int opcode, ValueType type, Intrinsic node>
    : Exchange<opcode, "memory.atomic.wait"#type.Size, i32, type.Size,
               (ins ClassOf<type>.Value:$expected, I64:$timeout)> {
  let Pattern = [(set i32:$result, (node Pointer, type:$expected, i64:$timeout))];
}

let Predicates = [HasAtomics] in {
  defm I32 : Atomics<i32, 32, 0>;
  defm I64 : Atomics<i64, 64, 1>;
  defm I32 : Atomics<i32, 8, 2>;
  defm I32 : Atomics<i32, 16, 3>;
  defm I64 : Atomics<i64, 8, 4>;
  defm I64 : Atomics<i64, 16, 5>;
  defm I64 : Atomics<i64, 32, 6>;

  let hasSideEffects = true in {
    def MEMORY_ATOMIC_NOTIFY
        : Exchange<0xfe0000, "memory.atomic.notify", i32, 32, (ins I32:$count)> {
      let Pattern = [(set i32:$result, (int_wasm_memory_atomic_notify Pointer, i32:$count))];
    }
    def MEMORY_ATOMIC_WAIT32 : Wait<0xfe0001, i32, int_wasm_memory_atomic_wait32>;
    def MEMORY_ATOMIC_WAIT64 : Wait<0xfe0002, i64, int_wasm_memory_atomic_wait64>;
    def ATOMIC_FENCE : Inst<0xfe0003, "atomic.fence", (outs), (ins), ZeroByte>;
  }
}
