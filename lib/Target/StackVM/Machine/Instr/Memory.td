// Linear memory. Each access is written once, for either width of address.

def offset : Operand<iPTR>;

// Splits an access's pointer into an alignment hint, an offset and a base.
def Address : ComplexPattern<iPTR, 3, "selectAddress">;
def : GIComplexOperandMatcher<s32, "selectAddress">, GIComplexPatternEquiv<Address>;

defvar Pointer = (Address index:$align, offset:$offset, address:$base);
defvar AccessOperands = (ins index:$align, offset:$offset, address:$base);

class Load<int opcode, string mnemonic, SDPatternOperator node, ValueType type,
           int width = type.Size>
    : Inst<opcode, type#"."#mnemonic, (outs ClassOf<type>.Value:$result),
           AccessOperands, MemoryAccess> {
  let Pattern = [(set type:$result, (node Pointer))];
  let Log2AccessSize = !logtwo(!div(width, 8));
  let mayLoad = true;
}

// Only its bank tells a stored i32 from an f32, so the pattern names the class.
class Store<int opcode, string mnemonic, SDPatternOperator node, ValueType type,
            int width = type.Size>
    : Inst<opcode, type#"."#mnemonic, (outs),
           !con(AccessOperands, (ins ClassOf<type>.Value:$value)), MemoryAccess> {
  let Pattern = [(node ClassOf<type>.Value:$value, Pointer)];
  let Log2AccessSize = !logtwo(!div(width, 8));
  let mayStore = true;
}

def I32_LOAD : Load<0x28, "load", load, i32>;
def I64_LOAD : Load<0x29, "load", load, i64>;
def F32_LOAD : Load<0x2a, "load", load, f32>;
def F64_LOAD : Load<0x2b, "load", load, f64>;
def I32_STORE : Store<0x36, "store", store, i32>;
def I64_STORE : Store<0x37, "store", store, i64>;
def F32_STORE : Store<0x38, "store", store, f32>;
def F64_STORE : Store<0x39, "store", store, f64>;

multiclass NarrowAccesses<ValueType type, int width, int loadOpcode, int storeOpcode> {
  def _LOAD#width#_S : Load<loadOpcode, "load"#width#"_s",
                           !cast<PatFrag>("sextloadi"#width), type, width>;
  def _LOAD#width#_U : Load<!add(loadOpcode, 1), "load"#width#"_u",
                           !cast<PatFrag>("zextloadi"#width), type, width>;
  def _STORE#width : Store<storeOpcode, "store"#width,
                          !cast<PatFrag>("truncstorei"#width), type, width>;
  def : Pat<(type (!cast<PatFrag>("extloadi"#width) Pointer)),
            (!cast<Instruction>(NAME#"_LOAD"#width#"_U") $align, $offset, $base)>;
}

defm I32 : NarrowAccesses<i32, 8, 0x2c, 0x3a>;
defm I32 : NarrowAccesses<i32, 16, 0x2e, 0x3b>;
defm I64 : NarrowAccesses<i64, 8, 0x30, 0x3c>;
defm I64 : NarrowAccesses<i64, 16, 0x32, 0x3d>;
defm I64 : NarrowAccesses<i64, 32, 0x34, 0x3e>;

let hasSideEffects = true in {
  def MEMORY_SIZE : Inst<0x3f, "memory.size", (outs address:$pages),
                         (ins index:$memory), Indices>;
  def MEMORY_GROW : Inst<0x40, "memory.grow", (outs address:$pages),
                         (ins index:$memory, address:$more), Indices>;
}

// Unlike llvm.memcpy and llvm.memset, these trap on a bad pointer even when the
// length is zero.
let mayLoad = true, mayStore = true, Predicates = [HasBulkMemoryOpt] in {
  def MEMORY_COPY : Inst<0xfc000a, "memory.copy", (outs),
                         (ins index:$to_memory, index:$from_memory, address:$to,
                              address:$from, address:$length), Indices>;
  def MEMORY_FILL : Inst<0xfc000b, "memory.fill", (outs),
                         (ins index:$memory, address:$to, I32:$byte,
                              address:$length), Indices>;
}

// Only assembly has these.
let Predicates = [HasBulkMemory], mayStore = true in {
  def MEMORY_INIT : Inst<0xfc0008, "memory.init", (outs),
                         (ins index:$segment, index:$memory, address:$to, I32:$from,
                              I32:$count), Indices>;
  def DATA_DROP : Inst<0xfc0009, "data.drop", (outs), (ins index:$segment), Indices>;
}
