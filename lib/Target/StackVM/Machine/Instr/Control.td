// Control instructions.

// Calls and returns take any number of values of any types:
//
//   %results... = CALL callee, %arguments...
//   %results... = CALL_INDIRECT %arguments..., %callee
class Call<int opcode, string mnemonic, Format format>
    : Inst<opcode, mnemonic, (outs), (ins variable_ops), format> {
  let isCall = true;
  let hasSideEffects = true;
}

def CALL : Call<0x10, "call", Indices>;
def CALL_INDIRECT : Call<0x11, "call_indirect", IndirectCall>;

let isReturn = true, isTerminator = true, isBarrier = true in {
  def RETURN_CALL : Call<0x12, "return_call", Indices>;
  def RETURN_CALL_INDIRECT : Call<0x13, "return_call_indirect", IndirectCall>;
  def RETURN : Inst<0x0f, "return", (outs), (ins variable_ops)>;
  // Returns by running into the function's `end`.
  def RETURN_AT_END : Pseudo<(outs), (ins variable_ops)>;
}

let hasSideEffects = true in {
  // %parameters... = ARGS
  def ARGS : Pseudo<(outs), (ins variable_ops)>;

  def UNREACHABLE : Inst<0x00, "unreachable", (outs), (ins)>;
  def NOP : Inst<0x01, "nop", (outs), (ins)>;
}

def : Pat<(trap), (UNREACHABLE)>;
def : Pat<(debugtrap), (UNREACHABLE)>;
def : Pat<(ubsantrap (i32 timm)), (UNREACHABLE)>;

// The edges of the graph, until Structure. No block falls through.
let isBranch = true, isTerminator = true in {
  def JUMP_IF : Pseudo<(outs), (ins I32:$condition, label:$target)>;
  let isBarrier = true in {
    def JUMP : Pseudo<(outs), (ins label:$target)>;
    // The last target is the default.
    def JUMP_TABLE : Pseudo<(outs), (ins I32:$index, variable_ops)>;
  }
}

// Opens a block whose condition is nearly always `$value`, which is 0 or 1.
let isMeta = true, hasSideEffects = true in
  def BRANCH_HINT : Pseudo<(outs), (ins index:$value)>;

def : Pat<(br bb:$target), (JUMP bb:$target)>;
def : Pat<(brcond i32:$condition, bb:$target), (JUMP_IF $condition, bb:$target)>;
def : Pat<(brcond (i32 (setne i32:$a, 0)), bb:$target), (JUMP_IF $a, bb:$target)>;

// Structured control. A branch names an enclosing construct by its depth.
let isBranch = true, isTerminator = true in {
  def IF : Inst<0x04, "if", (outs), (ins I32:$condition, index:$type), BlockType>;
  def BR_IF : Inst<0x0d, "br_if", (outs), (ins I32:$condition, index:$depth), Indices>;
  let isBarrier = true in {
    def BR : Inst<0x0c, "br", (outs), (ins index:$depth), Indices>;
    def BR_TABLE
        : Inst<0x0e, "br_table", (outs), (ins I32:$index, variable_ops), BranchTable>;
  }
}

let hasSideEffects = true in {
  def BLOCK : Inst<0x02, "block", (outs), (ins index:$type), BlockType>;
  def LOOP : Inst<0x03, "loop", (outs), (ins index:$type), BlockType>;
  def ELSE : Inst<0x05, "else", (outs), (ins)>;
  // The assembler's dialect names what each `end` closes.
  foreach construct = ["block", "loop", "if", "function"] in
    def END_#!toupper(construct) : Inst<0x0b, "end_"#construct, (outs), (ins)>;
}
