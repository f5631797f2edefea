// Integer instructions. Both widths have the same ones in the same order, so
// each is given by its distance from the first comparison or operation.

multiclass Integer<ValueType type, int compare, int operate> {
  def _EQZ : Inst<compare, type#".eqz", (outs I32:$result), (ins ClassOf<type>.Value:$a)>;
  let isCommutable = true in {
    def _EQ : Comparison<!add(compare, 1), "eq", SETEQ, type>;
    def _NE : Comparison<!add(compare, 2), "ne", SETNE, type>;
  }
  def _LT_S : Comparison<!add(compare, 3), "lt_s", SETLT, type>;
  def _LT_U : Comparison<!add(compare, 4), "lt_u", SETULT, type>;
  def _GT_S : Comparison<!add(compare, 5), "gt_s", SETGT, type>;
  def _GT_U : Comparison<!add(compare, 6), "gt_u", SETUGT, type>;
  def _LE_S : Comparison<!add(compare, 7), "le_s", SETLE, type>;
  def _LE_U : Comparison<!add(compare, 8), "le_u", SETULE, type>;
  def _GE_S : Comparison<!add(compare, 9), "ge_s", SETGE, type>;
  def _GE_U : Comparison<!add(compare, 10), "ge_u", SETUGE, type>;

  def _CLZ : Unary<operate, "clz", ctlz, type>;
  def _CTZ : Unary<!add(operate, 1), "ctz", cttz, type>;
  def _POPCNT : Unary<!add(operate, 2), "popcnt", ctpop, type>;
  def _SUB : Binary<!add(operate, 4), "sub", sub, type>;
  let isCommutable = true in {
    def _ADD : Binary<!add(operate, 3), "add", add, type>;
    def _MUL : Binary<!add(operate, 5), "mul", mul, type>;
    def _AND : Binary<!add(operate, 10), "and", and, type>;
    def _OR : Binary<!add(operate, 11), "or", or, type>;
    def _XOR : Binary<!add(operate, 12), "xor", xor, type>;
  }
  let MayTrap = true in {
    def _DIV_S : Binary<!add(operate, 6), "div_s", sdiv, type>;
    def _DIV_U : Binary<!add(operate, 7), "div_u", udiv, type>;
    def _REM_S : Binary<!add(operate, 8), "rem_s", srem, type>;
    def _REM_U : Binary<!add(operate, 9), "rem_u", urem, type>;
  }
  def _SHL : Binary<!add(operate, 13), "shl", shl, type>;
  def _SHR_S : Binary<!add(operate, 14), "shr_s", sra, type>;
  def _SHR_U : Binary<!add(operate, 15), "shr_u", srl, type>;
  def _ROTL : Binary<!add(operate, 16), "rotl", rotl, type>;
  def _ROTR : Binary<!add(operate, 17), "rotr", rotr, type>;

  def _SELECT : Select<type>;
}

defm I32 : Integer<i32, 0x45, 0x67>;
defm I64 : Integer<i64, 0x50, 0x79>;

def I32_CONST : Constant<0x41, i32, i32imm, imm, I32Constant>;
def I64_CONST : Constant<0x42, i64, i64imm, imm, I64Constant>;

// Shifts and rotations read only the low bits of their amount.
class MaskedAmount<SDNode node, string name, ValueType type>
    : Pat<(node type:$a, (and type:$b, !sub(type.Size, 1))),
          (OpOf<type, name>.Value $a, $b)>;

foreach type = [i32, i64] in {
  def : Pat<(i32 (seteq type:$a, 0)), (OpOf<type, "EQZ">.Value $a)>;
  def : MaskedAmount<shl, "SHL", type>;
  def : MaskedAmount<sra, "SHR_S", type>;
  def : MaskedAmount<srl, "SHR_U", type>;
  def : MaskedAmount<rotl, "ROTL", type>;
  def : MaskedAmount<rotr, "ROTR", type>;
}

// `select` tests its condition against zero by itself.
multiclass SelectOnZero<ValueType type> {
  def : Pat<(select (i32 (setne i32:$c, 0)), type:$a, type:$b),
            (OpOf<type, "SELECT">.Value $a, $b, $c)>;
  def : Pat<(select (i32 (seteq i32:$c, 0)), type:$a, type:$b),
            (OpOf<type, "SELECT">.Value $b, $a, $c)>;
}

defm : SelectOnZero<i32>;
defm : SelectOnZero<i64>;

// Wide arithmetic. A 128-bit value is two i64, the low one first. Patterns have
// one result, so the Legalizer makes a generic twin of each instruction.
multiclass Wide<int opcode, string mnemonic, list<string> operands> {
  let Predicates = [HasWideArithmetic] in
  def I64_#NAME : Inst<opcode, "i64."#mnemonic, (outs I64:$low, I64:$high),
                       !dag(ins, !listsplat(I64, !size(operands)), operands)>;
  def G_STACKVM_#NAME : GenericInstruction {
    let Namespace = "StackVM";
    let OutOperandList = (outs type0:$low, type1:$high); // MIR prints a type only once.
    let InOperandList = !dag(ins, !listsplat(type0, !size(operands)), operands);
    let hasSideEffects = false;
  }
}

defm ADD128 : Wide<0xfc0013, "add128", ["a_low", "a_high", "b_low", "b_high"]>;
defm SUB128 : Wide<0xfc0014, "sub128", ["a_low", "a_high", "b_low", "b_high"]>;
defm MUL_WIDE_S : Wide<0xfc0015, "mul_wide_s", ["a", "b"]>;
defm MUL_WIDE_U : Wide<0xfc0016, "mul_wide_u", ["a", "b"]>;
