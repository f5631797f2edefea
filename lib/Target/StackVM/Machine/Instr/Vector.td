// Vector instructions: simd128, relaxed-simd and fp16.
//
// Opcodes are given without their prefix. An LLT does not tell v4i32 from
// v4f32, so what only moves bits has patterns for the integer shapes alone.
// GISel/Select/Vector.cpp selects shuffles, and the accesses to single lanes.

//===-- Generic instructions ----------------------------------------------===//

// What the machine does and LLVM has no generic instruction for, without types
// that the machine lacks. IR names these too: see Markers/Markers.def. A lane
// narrower than 32 bits comes and goes as an s32.
multiclass VectorGeneric<dag ins> {
  def G_STACKVM_#!toupper(NAME) : GenericInstruction {
    let Namespace = "StackVM";
    let OutOperandList = (outs type0:$result);
    let InOperandList = ins;
    let hasSideEffects = false;
  }
  def v_#NAME : SDNode<"", SDTypeProfile<1, !size(ins), []>>;
  def : GINodeEquiv<!cast<Instruction>("G_STACKVM_"#!toupper(NAME)),
                    !cast<SDNode>("v_"#NAME)>;
}

defm constant : VectorGeneric<(ins type1:$low, type1:$high)>;
defm splat : VectorGeneric<(ins type1:$value)>;
defm extract_lane : VectorGeneric<(ins type1:$a, type2:$lane)>;
defm replace_lane : VectorGeneric<(ins type0:$a, type1:$lane, type2:$value)>;
foreach name = ["shl", "shr_s", "shr_u"] in
  defm name : VectorGeneric<(ins type0:$a, type1:$amount)>;
foreach name = ["extend_low_s", "extend_low_u", "extend_high_s", "extend_high_u",
                "convert_low_s", "convert_low_u", "promote_low",
                "trunc_zero_s", "trunc_zero_u", "demote_zero"] in
  defm name : VectorGeneric<(ins type1:$a)>;

// %vector = G_STACKVM_PACK %parts...
// Stands for an argument or result of a vector type that the machine lacks.
// Whoever wants the value takes the parts, so this is dead from the start.
let hasSideEffects = false, OutOperandList = (outs type0:$vector) in
def G_STACKVM_PACK : VariadicGeneric;

//===-- Shapes and formats ------------------------------------------------===//

class Shape<ValueType type, ValueType scalar, ValueType mask = type> {
  ValueType Type = type;
  ValueType Scalar = scalar; // What a lane is on the operand stack.
  ValueType Mask = mask;     // What a comparison yields.
  string Name = !tolower(NAME);
}

def I8X16 : Shape<v16i8, i32>;
def I16X8 : Shape<v8i16, i32>;
def I32X4 : Shape<v4i32, i32>;
def I64X2 : Shape<v2i64, i64>;
def F16X8 : Shape<v8f16, f32, v8i16>;
def F32X4 : Shape<v4f32, f32, v4i32>;
def F64X2 : Shape<v2f64, f64, v2i64>;

defvar IntegerShapes = [I8X16, I16X8, I32X4, I64X2];

class ShapeOp<Shape shape, string name> {
  Instruction Value = !cast<Instruction>(!toupper(shape.Name)#"_"#name);
}

def v_zeros : PatFrag<(ops), (v_constant (i64 0), (i64 0))>;
def v_ones : PatFrag<(ops), (v_constant (i64 -1), (i64 -1))>;

class VectorInst<int opcode, string mnemonic, dag outs, dag ins,
                 Format format = NoImmediates>
    : Inst<!add(0xfd0000, opcode), mnemonic, outs, ins, format> {
  let Predicates = [HasSIMD128];
}

// Takes one, two or three vectors of shape `from`.
class VectorOp<int opcode, Shape shape, string name, dag ins, dag pattern>
    : VectorInst<opcode, shape.Name#"."#name, (outs V128:$result), ins> {
  let Pattern = [(set shape.Type:$result, pattern)];
}
class Op1<int opcode, Shape shape, string name, SDPatternOperator node,
          Shape from = shape>
    : VectorOp<opcode, shape, name, (ins V128:$a), (node from.Type:$a)>;
class Op2<int opcode, Shape shape, string name, SDPatternOperator node,
          Shape from = shape>
    : VectorOp<opcode, shape, name, (ins V128:$a, V128:$b),
               (node from.Type:$a, from.Type:$b)>;
class Op3<int opcode, Shape shape, string name, SDPatternOperator node,
          Shape from = shape>
    : VectorOp<opcode, shape, name, (ins V128:$a, V128:$b, V128:$c),
               (node from.Type:$a, from.Type:$b, shape.Type:$c)>;
class CommutingOp<int opcode, Shape shape, string name, SDPatternOperator node,
                  Shape from = shape> : Op2<opcode, shape, name, node, from> {
  let isCommutable = true;
}
class LaneTest<int opcode, Shape shape, string name, CondCode condition>
    : Op2<opcode, shape, name, null_frag> {
  let Pattern = [(set shape.Mask:$result,
                      (setcc shape.Type:$a, shape.Type:$b, condition))];
}

//===-- Memory ------------------------------------------------------------===//

class VectorLoad<int opcode, string mnemonic, int width, dag more = (ins)>
    : VectorInst<opcode, mnemonic, (outs V128:$result),
                 !con(AccessOperands, more), MemoryAccess> {
  let Log2AccessSize = !logtwo(!div(width, 8));
  let mayLoad = true;
}
class VectorStore<int opcode, string mnemonic, int width, dag more>
    : VectorInst<opcode, mnemonic, (outs), !con(AccessOperands, more), MemoryAccess> {
  let Log2AccessSize = !logtwo(!div(width, 8));
  let mayStore = true;
}

def V128_LOAD : VectorLoad<0x00, "v128.load", 128>;
def V128_STORE : VectorStore<0x0b, "v128.store", 128, (ins V128:$value)>;
def V128_LOAD32_ZERO : VectorLoad<0x5c, "v128.load32_zero", 32>;
def V128_LOAD64_ZERO : VectorLoad<0x5d, "v128.load64_zero", 64>;

foreach i = 0...3 in {
  defvar width = !shl(8, i);
  defvar lane = (ins V128:$vector, index:$lane);
  def V128_LOAD#width#_SPLAT : VectorLoad<!add(0x07, i), "v128.load"#width#"_splat", width>;
  def V128_LOAD#width#_LANE : VectorLoad<!add(0x54, i), "v128.load"#width#"_lane", width, lane>;
  def V128_STORE#width#_LANE : VectorStore<!add(0x58, i), "v128.store"#width#"_lane", width, lane>;
}

let Predicates = [HasFP16], Log2AccessSize = 1 in {
  let mayLoad = true in
  def F32_LOAD_F16 : Inst<0xfc0030, "f32.load_f16", (outs F32:$result),
                          AccessOperands, MemoryAccess>;
  let mayStore = true in
  def F32_STORE_F16 : Inst<0xfc0031, "f32.store_f16", (outs),
                           !con(AccessOperands, (ins F32:$value)), MemoryAccess>;
}

//===-- Whole vectors -----------------------------------------------------===//

class Bitwise<int opcode, string name, dag ins>
    : VectorInst<opcode, "v128."#name, (outs V128:$result), ins>;

def V128_CONST : VectorInst<0x0c, "v128.const", (outs V128:$result),
                            (ins i64imm:$low, i64imm:$high), V128Constant>;
def V128_NOT : Bitwise<0x4d, "not", (ins V128:$a)>;
def V128_ANDNOT : Bitwise<0x4f, "andnot", (ins V128:$a, V128:$b)>;
let isCommutable = true in {
  def V128_AND : Bitwise<0x4e, "and", (ins V128:$a, V128:$b)>;
  def V128_OR : Bitwise<0x50, "or", (ins V128:$a, V128:$b)>;
  def V128_XOR : Bitwise<0x51, "xor", (ins V128:$a, V128:$b)>;
}
def V128_BITSELECT : Bitwise<0x52, "bitselect", (ins V128:$a, V128:$b, V128:$mask)>;
def V128_ANY_TRUE : VectorInst<0x53, "v128.any_true", (outs I32:$result), (ins V128:$a)>;
def V128_SELECT : Inst<0x1b, "v128.select", (outs V128:$result),
                       (ins V128:$a, V128:$b, I32:$condition)>;

foreach shape = IntegerShapes in {
  defvar T = shape.Type;
  def : Pat<(T (load Pointer)), (V128_LOAD $align, $offset, $base)>;
  def : Pat<(store T:$value, Pointer), (V128_STORE $align, $offset, $base, $value)>;
  def : Pat<(T (v_constant (i64 imm:$low), (i64 imm:$high))),
            (V128_CONST imm:$low, imm:$high)>;
  def : Pat<(and T:$a, T:$b), (V128_AND $a, $b)>;
  def : Pat<(or T:$a, T:$b), (V128_OR $a, $b)>;
  def : Pat<(xor T:$a, T:$b), (V128_XOR $a, $b)>;
  def : Pat<(xor T:$a, (T (v_ones))), (V128_NOT $a)>;
  def : Pat<(and T:$a, (xor T:$b, (T (v_ones)))), (V128_ANDNOT $a, $b)>;
  def : Pat<(or (and T:$a, T:$mask), (and T:$b, (xor T:$mask, (T (v_ones))))),
            (V128_BITSELECT $a, $b, $mask)>;
  def : Pat<(xor (and (xor T:$a, T:$b), T:$mask), T:$b), (V128_BITSELECT $a, $b, $mask)>;
  def : Pat<(select i32:$c, T:$a, T:$b), (V128_SELECT $a, $b, $c)>;

  def : Pat<(T (int_wasm_bitselect T:$a, T:$b, T:$mask)), (V128_BITSELECT $a, $b, $mask)>;
  def : Pat<(T (int_wasm_bitselect T:$a, (T (v_zeros)), T:$mask)), (V128_AND $a, $mask)>;
  def : Pat<(T (int_wasm_bitselect (T (v_zeros)), T:$b, T:$mask)), (V128_ANDNOT $b, $mask)>;
  def : Pat<(T (int_wasm_bitselect (T (v_ones)), T:$b, T:$mask)), (V128_OR $b, $mask)>;

  def : Pat<(int_wasm_anytrue T:$a), (V128_ANY_TRUE $a)>;
  def : Pat<(int_wasm_anytrue (T (setne T:$a, (T (v_zeros))))), (V128_ANY_TRUE $a)>;
  def : Pat<(int_wasm_alltrue (T (seteq T:$a, (T (v_zeros))))), (I32_EQZ (V128_ANY_TRUE $a))>;
}

//===-- Lanes -------------------------------------------------------------===//

def I8X16_SHUFFLE
    : VectorInst<0x0d, "i8x16.shuffle", (outs V128:$result),
                 !con((ins V128:$a, V128:$b),
                      !dag(ins, !listsplat(index, 16), !foreach(i, !range(16), "lane"#i))),
                 Bytes>;
def I8X16_SWIZZLE : Op2<0x0e, I8X16, "swizzle", int_wasm_swizzle>;

// Only its bank tells an i32 from an f32, so the patterns name the class.
class Extract<int opcode, Shape shape, string name, SDPatternOperator node>
    : VectorInst<opcode, shape.Name#"."#name, (outs ClassOf<shape.Scalar>.Value:$result),
                 (ins V128:$a, index:$lane), Bytes> {
  let Pattern = [(set shape.Scalar:$result, (node shape.Type:$a, (i32 imm:$lane)))];
}

multiclass Lanes<Shape shape, int splat, int extract, string suffix = "",
                 list<SDPatternOperator> nodes = [v_splat, v_extract_lane, v_replace_lane]> {
  defvar Scalar = ClassOf<shape.Scalar>.Value;
  def _SPLAT : VectorOp<splat, shape, "splat", (ins Scalar:$value),
                        !setdagop((ops Scalar:$value), nodes[0])>;
  def _EXTRACT_LANE#!toupper(suffix) : Extract<extract, shape, "extract_lane"#suffix, nodes[1]>;
  def _REPLACE_LANE : VectorInst<!add(extract, 1), shape.Name#".replace_lane", (outs V128:$result),
                                 (ins V128:$a, Scalar:$value, index:$lane), Bytes> {
    let Pattern = [(set shape.Type:$result,
                        !setdagop((ops shape.Type:$a, (i32 imm:$lane), Scalar:$value), nodes[2]))];
  }
}

defm I8X16 : Lanes<I8X16, 0x0f, 0x16, "_u">;
defm I16X8 : Lanes<I16X8, 0x10, 0x19, "_u">;
defm I32X4 : Lanes<I32X4, 0x11, 0x1b>;
defm I64X2 : Lanes<I64X2, 0x12, 0x1d>;
defm F32X4 : Lanes<F32X4, 0x13, 0x1f>;
defm F64X2 : Lanes<F64X2, 0x14, 0x21>;
let Predicates = [HasFP16] in
defm F16X8 : Lanes<F16X8, 0x120, 0x121, "",
                   [int_wasm_splat_f16x8, int_wasm_extract_lane_f16x8,
                    int_wasm_replace_lane_f16x8]>;

class SignedLane<ValueType type>
    : PatFrag<(ops node:$a, node:$lane),
              (sext_inreg (i32 (v_extract_lane node:$a, node:$lane)), type)>;
def I8X16_EXTRACT_LANE_S : Extract<0x15, I8X16, "extract_lane_s", SignedLane<i8>>;
def I16X8_EXTRACT_LANE_S : Extract<0x18, I16X8, "extract_lane_s", SignedLane<i16>>;

//===-- Integers ----------------------------------------------------------===//

class VectorShift<int opcode, Shape shape, string name, SDNode node>
    : VectorOp<opcode, shape, name, (ins V128:$a, I32:$amount),
               (node shape.Type:$a, i32:$amount)>;
class Summary<int opcode, Shape shape, string name, SDPatternOperator node>
    : VectorInst<opcode, shape.Name#"."#name, (outs I32:$result), (ins V128:$a)> {
  let Pattern = [(set i32:$result, (node shape.Type:$a))];
}

// The integer shapes have their operations at the same distances from `abs`.
multiclass EveryInteger<Shape shape, int base> {
  defvar T = shape.Type;
  def _ABS : Op1<base, shape, "abs", abs>;
  def _NEG : VectorOp<!add(base, 1), shape, "neg", (ins V128:$a), (sub (T (v_zeros)), T:$a)>;
  def _ALL_TRUE : Summary<!add(base, 3), shape, "all_true", int_wasm_alltrue>;
  def _BITMASK : Summary<!add(base, 4), shape, "bitmask", int_wasm_bitmask>;
  def _SHL : VectorShift<!add(base, 11), shape, "shl", v_shl>;
  def _SHR_S : VectorShift<!add(base, 12), shape, "shr_s", v_shr_s>;
  def _SHR_U : VectorShift<!add(base, 13), shape, "shr_u", v_shr_u>;
  def _ADD : CommutingOp<!add(base, 14), shape, "add", add>;
  def _SUB : Op2<!add(base, 17), shape, "sub", sub>;

  def : Pat<(int_wasm_alltrue (T (setne T:$a, (T (v_zeros))))),
            (!cast<Instruction>(NAME#"_ALL_TRUE") $a)>;
  def : Pat<(int_wasm_anytrue (T (seteq T:$a, (T (v_zeros))))),
            (I32_EQZ (!cast<Instruction>(NAME#"_ALL_TRUE") $a))>;
  def : Pat<(seteq (int_wasm_anytrue (T (seteq T:$a, (T (v_zeros))))), 0),
            (!cast<Instruction>(NAME#"_ALL_TRUE") $a)>;
  def : Pat<(int_wasm_bitmask (T (setlt T:$a, (T (v_zeros))))),
            (!cast<Instruction>(NAME#"_BITMASK") $a)>;
  def : Pat<(and (int_wasm_bitmask T:$a), !sub(!shl(1, T.nElem), 1)),
            (!cast<Instruction>(NAME#"_BITMASK") $a)>;
}

// For lanes of up to 32 bits.
multiclass OrderedInteger<Shape shape, int base, int compare> {
  def _MIN_S : CommutingOp<!add(base, 22), shape, "min_s", smin>;
  def _MIN_U : CommutingOp<!add(base, 23), shape, "min_u", umin>;
  def _MAX_S : CommutingOp<!add(base, 24), shape, "max_s", smax>;
  def _MAX_U : CommutingOp<!add(base, 25), shape, "max_u", umax>;
  def _EQ : LaneTest<compare, shape, "eq", SETEQ>;
  def _NE : LaneTest<!add(compare, 1), shape, "ne", SETNE>;
  def _LT_S : LaneTest<!add(compare, 2), shape, "lt_s", SETLT>;
  def _LT_U : LaneTest<!add(compare, 3), shape, "lt_u", SETULT>;
  def _GT_S : LaneTest<!add(compare, 4), shape, "gt_s", SETGT>;
  def _GT_U : LaneTest<!add(compare, 5), shape, "gt_u", SETUGT>;
  def _LE_S : LaneTest<!add(compare, 6), shape, "le_s", SETLE>;
  def _LE_U : LaneTest<!add(compare, 7), shape, "le_u", SETULE>;
  def _GE_S : LaneTest<!add(compare, 8), shape, "ge_s", SETGE>;
  def _GE_U : LaneTest<!add(compare, 9), shape, "ge_u", SETUGE>;
}

// For lanes of up to 16 bits.
multiclass SaturatingInteger<Shape shape, int base, Shape wide> {
  def _NARROW_S : Op2<!add(base, 5), shape, "narrow_"#wide.Name#"_s", int_wasm_narrow_signed, wide>;
  def _NARROW_U : Op2<!add(base, 6), shape, "narrow_"#wide.Name#"_u", int_wasm_narrow_unsigned, wide>;
  def _ADD_SAT_S : CommutingOp<!add(base, 15), shape, "add_sat_s", saddsat>;
  def _ADD_SAT_U : CommutingOp<!add(base, 16), shape, "add_sat_u", uaddsat>;
  def _SUB_SAT_S : Op2<!add(base, 18), shape, "sub_sat_s", ssubsat>;
  def _SUB_SAT_U : Op2<!add(base, 19), shape, "sub_sat_u", usubsat>;
  def _AVGR_U : CommutingOp<!add(base, 27), shape, "avgr_u", int_wasm_avgr_unsigned>;
}

// For lanes of 16 bits or more.
multiclass WideInteger<Shape shape, int base, Shape narrow, int load> {
  def _MUL : CommutingOp<!add(base, 21), shape, "mul", mul>;
  foreach unsigned = [0, 1] in {
    defvar s = !if(unsigned, "_u", "_s");
    defvar lanes = narrow.Type.ElementType.Size#"x"#shape.Type.nElem;
    def _LOAD_EXTEND#!toupper(s) : VectorLoad<!add(load, unsigned), shape.Name#".load"#lanes#s, 64>;

    foreach high = [0, 1] in {
      defvar half = !if(high, "_high", "_low");
      defvar extend = !cast<SDNode>("v_extend"#half#s);
      defvar place = !add(base, high, unsigned, unsigned);
      def _EXTEND#!toupper(half#s)
          : Op1<!add(place, 7), shape, "extend"#half#"_"#narrow.Name#s, extend, narrow>;
      def _EXTMUL#!toupper(half#s)
          : VectorOp<!add(place, 28), shape, "extmul"#half#"_"#narrow.Name#s,
                     (ins V128:$a, V128:$b),
                     (mul (extend narrow.Type:$a), (extend narrow.Type:$b))>;
    }
  }
}

defm I8X16 : EveryInteger<I8X16, 0x60>, OrderedInteger<I8X16, 0x60, 0x23>,
             SaturatingInteger<I8X16, 0x60, I16X8>;
defm I16X8 : EveryInteger<I16X8, 0x80>, OrderedInteger<I16X8, 0x80, 0x2d>,
             SaturatingInteger<I16X8, 0x80, I32X4>, WideInteger<I16X8, 0x80, I8X16, 0x01>;
defm I32X4 : EveryInteger<I32X4, 0xa0>, OrderedInteger<I32X4, 0xa0, 0x37>,
             WideInteger<I32X4, 0xa0, I16X8, 0x03>;
defm I64X2 : EveryInteger<I64X2, 0xc0>, WideInteger<I64X2, 0xc0, I32X4, 0x05>;

def I64X2_EQ : LaneTest<0xd6, I64X2, "eq", SETEQ>;
def I64X2_NE : LaneTest<0xd7, I64X2, "ne", SETNE>;
def I64X2_LT_S : LaneTest<0xd8, I64X2, "lt_s", SETLT>;
def I64X2_GT_S : LaneTest<0xd9, I64X2, "gt_s", SETGT>;
def I64X2_LE_S : LaneTest<0xda, I64X2, "le_s", SETLE>;
def I64X2_GE_S : LaneTest<0xdb, I64X2, "ge_s", SETGE>;

def I8X16_POPCNT : Op1<0x62, I8X16, "popcnt", ctpop>;
def I16X8_Q15MULR_SAT_S : CommutingOp<0x82, I16X8, "q15mulr_sat_s", int_wasm_q15mulr_sat_signed>;
def I32X4_DOT_S : CommutingOp<0xba, I32X4, "dot_i16x8_s", int_wasm_dot, I16X8>;

multiclass PairwiseSums<Shape shape, int opcode, Shape narrow> {
  defvar name = "extadd_pairwise_"#narrow.Name;
  def _EXTADD_S : Op1<opcode, shape, name#"_s", int_wasm_extadd_pairwise_signed, narrow>;
  def _EXTADD_U : Op1<!add(opcode, 1), shape, name#"_u", int_wasm_extadd_pairwise_unsigned, narrow>;
}
defm I16X8 : PairwiseSums<I16X8, 0x7c, I8X16>;
defm I32X4 : PairwiseSums<I32X4, 0x7e, I16X8>;

//===-- Floats ------------------------------------------------------------===//

// Takes the opcodes of `eq`, `abs`, `sqrt`, `add`, and the four roundings.
multiclass EveryFloat<Shape shape, int compare, int sign, int root, int operate,
                      list<int> round> {
  def _EQ : LaneTest<compare, shape, "eq", SETOEQ>;
  def _NE : LaneTest<!add(compare, 1), shape, "ne", SETUNE>;
  def _LT : LaneTest<!add(compare, 2), shape, "lt", SETOLT>;
  def _GT : LaneTest<!add(compare, 3), shape, "gt", SETOGT>;
  def _LE : LaneTest<!add(compare, 4), shape, "le", SETOLE>;
  def _GE : LaneTest<!add(compare, 5), shape, "ge", SETOGE>;
  def _ABS : Op1<sign, shape, "abs", fabs>;
  def _NEG : Op1<!add(sign, 1), shape, "neg", fneg>;
  def _SQRT : Op1<root, shape, "sqrt", fsqrt>;
  def _ADD : CommutingOp<operate, shape, "add", fadd>;
  def _SUB : Op2<!add(operate, 1), shape, "sub", fsub>;
  def _MUL : CommutingOp<!add(operate, 2), shape, "mul", fmul>;
  def _DIV : Op2<!add(operate, 3), shape, "div", fdiv>;
  def _MIN : CommutingOp<!add(operate, 4), shape, "min", fminimum>;
  def _MAX : CommutingOp<!add(operate, 5), shape, "max", fmaximum>;
  def _PMIN : Op2<!add(operate, 6), shape, "pmin", int_wasm_pmin>;
  def _PMAX : Op2<!add(operate, 7), shape, "pmax", int_wasm_pmax>;
  def _CEIL : Op1<round[0], shape, "ceil", fceil>;
  def _FLOOR : Op1<round[1], shape, "floor", ffloor>;
  def _TRUNC : Op1<round[2], shape, "trunc", ftrunc>;
  def _NEAREST : Op1<round[3], shape, "nearest", froundeven>;
}

defm F32X4 : EveryFloat<F32X4, 0x41, 0xe0, 0xe3, 0xe4, [0x67, 0x68, 0x69, 0x6a]>;
defm F64X2 : EveryFloat<F64X2, 0x47, 0xec, 0xef, 0xf0, [0x74, 0x75, 0x7a, 0x94]>;
let Predicates = [HasFP16] in
defm F16X8 : EveryFloat<F16X8, 0x137, 0x130, 0x132, 0x13d, [0x133, 0x134, 0x135, 0x136]>;

foreach shape = [F16X8, F32X4, F64X2] in {
  defvar T = shape.Type;
  def : Pat<(frint T:$a), (ShapeOp<shape, "NEAREST">.Value $a)>;
  def : Pat<(fnearbyint T:$a), (ShapeOp<shape, "NEAREST">.Value $a)>;
}

//===-- Conversions -------------------------------------------------------===//

// Between lanes of one width.
multiclass LaneConversions<Shape integer, Shape float, int truncate> {
  foreach unsigned = [0, 1] in {
    defvar s = !if(unsigned, "_u", "_s");
    defvar Truncate = !toupper(integer.Name#"_trunc_sat"#s);
    def NAME#Truncate : Op1<!add(truncate, unsigned), integer, "trunc_sat_"#float.Name#s,
                            !if(unsigned, fp_to_uint, fp_to_sint), float>;
    defvar saturate = !if(unsigned, fp_to_uint_sat_gi, fp_to_sint_sat_gi);
    defvar I = integer.Type;
    def : Pat<(I (saturate float.Type:$a)), (!cast<Instruction>(NAME#Truncate) $a)>;
    def NAME#!toupper(float.Name#"_convert"#s)
        : Op1<!add(truncate, 2, unsigned), float, "convert_"#integer.Name#s,
              !if(unsigned, uint_to_fp, sint_to_fp), integer>;
  }
}

defm "" : LaneConversions<I32X4, F32X4, 0xf8>;
let Predicates = [HasFP16] in defm "" : LaneConversions<I16X8, F16X8, 0x145>;

def I32X4_TRUNC_ZERO_S : Op1<0xfc, I32X4, "trunc_sat_f64x2_s_zero", v_trunc_zero_s, F64X2>;
def I32X4_TRUNC_ZERO_U : Op1<0xfd, I32X4, "trunc_sat_f64x2_u_zero", v_trunc_zero_u, F64X2>;
def F64X2_CONVERT_LOW_S : Op1<0xfe, F64X2, "convert_low_i32x4_s", v_convert_low_s, I32X4>;
def F64X2_CONVERT_LOW_U : Op1<0xff, F64X2, "convert_low_i32x4_u", v_convert_low_u, I32X4>;
def F32X4_DEMOTE_ZERO : Op1<0x5e, F32X4, "demote_f64x2_zero", v_demote_zero, F64X2>;
def F64X2_PROMOTE_LOW : Op1<0x5f, F64X2, "promote_low_f32x4", v_promote_low, F32X4>;

//===-- Results that vary by host -----------------------------------------===//

multiclass RelaxedFloat<Shape shape, int madd, int min> {
  def _RELAXED_MADD : Op3<madd, shape, "relaxed_madd", int_wasm_relaxed_madd>;
  def _RELAXED_NMADD : Op3<!add(madd, 1), shape, "relaxed_nmadd", int_wasm_relaxed_nmadd>;
  def _RELAXED_MIN : Op2<min, shape, "relaxed_min", int_wasm_relaxed_min>;
  def _RELAXED_MAX : Op2<!add(min, 1), shape, "relaxed_max", int_wasm_relaxed_max>;
}

let Predicates = [HasRelaxedSIMD] in {
  defm F32X4 : RelaxedFloat<F32X4, 0x105, 0x10d>;
  defm F64X2 : RelaxedFloat<F64X2, 0x107, 0x10f>;
  foreach i = 0...3 in
    def !toupper(IntegerShapes[i].Name)#_RELAXED_LANESELECT
        : Op3<!add(0x109, i), IntegerShapes[i], "relaxed_laneselect", int_wasm_relaxed_laneselect>;

  def I8X16_RELAXED_SWIZZLE : Op2<0x100, I8X16, "relaxed_swizzle", int_wasm_relaxed_swizzle>;
  def I32X4_RELAXED_TRUNC_S
      : Op1<0x101, I32X4, "relaxed_trunc_f32x4_s", int_wasm_relaxed_trunc_signed, F32X4>;
  def I32X4_RELAXED_TRUNC_U
      : Op1<0x102, I32X4, "relaxed_trunc_f32x4_u", int_wasm_relaxed_trunc_unsigned, F32X4>;
  def I32X4_RELAXED_TRUNC_ZERO_S
      : Op1<0x103, I32X4, "relaxed_trunc_f64x2_s_zero", int_wasm_relaxed_trunc_signed_zero, F64X2>;
  def I32X4_RELAXED_TRUNC_ZERO_U
      : Op1<0x104, I32X4, "relaxed_trunc_f64x2_u_zero", int_wasm_relaxed_trunc_unsigned_zero, F64X2>;
  def I16X8_RELAXED_Q15MULR_S
      : Op2<0x111, I16X8, "relaxed_q15mulr_s", int_wasm_relaxed_q15mulr_signed>;
  def I16X8_RELAXED_DOT_S
      : Op2<0x112, I16X8, "relaxed_dot_i8x16_i7x16_s", int_wasm_relaxed_dot_i8x16_i7x16_signed, I8X16>;
  def I32X4_RELAXED_DOT_ADD_S
      : Op3<0x113, I32X4, "relaxed_dot_i8x16_i7x16_add_s",
            int_wasm_relaxed_dot_i8x16_i7x16_add_signed, I8X16>;
  def F32X4_RELAXED_DOT_BF16_ADD
      : Op3<0x114, F32X4, "relaxed_dot_bf16x8_add_f32", int_wasm_relaxed_dot_bf16x8_add_f32, I16X8>;
}

let Predicates = [HasFP16] in {
  def F16X8_MADD : Op3<0x14e, F16X8, "madd", int_wasm_relaxed_madd>;
  def F16X8_NMADD : Op3<0x14f, F16X8, "nmadd", int_wasm_relaxed_nmadd>;
}
