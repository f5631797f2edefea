// The shapes of instructions.
//
// An instruction's register operands are its stack operands, in the order in
// which they are pushed. Its other operands are its immediates, in the order of
// the binary format. MCTargetDesc/Encoding.h reads the fields set here.

// How the immediates are written.
class Format<bits<4> value> { bits<4> Value = value; }
def NoImmediates : Format<0>;
def Indices : Format<1>;      // Locals, depths, functions, globals, memories.
def I32Constant : Format<2>;
def I64Constant : Format<3>;
def F32Constant : Format<4>;
def F64Constant : Format<5>;
def MemoryAccess : Format<6>; // Alignment, offset and perhaps a lane.
def IndirectCall : Format<7>; // Type and table.
def BlockType : Format<8>;
def BranchTable : Format<9>;
def Bytes : Format<10>;        // Lanes, each in one byte.
def V128Constant : Format<11>; // The low half, then the high half.
def TypeIndex : Format<12>;
// A block type, then for each clause its kind, its tag if any, and a depth.
def CatchList : Format<13>;
def ZeroByte : Format<14>;     // A reserved byte, for which there is no operand.

// `opcode` is one byte, or a prefix and a number as 0xPPNNNN.
class Inst<int opcode, string mnemonic, dag outs, dag ins,
           Format format = NoImmediates> : Instruction {
  let Namespace = "StackVM";
  let OutOperandList = outs;
  let InOperandList = ins;
  let AsmString = mnemonic;
  let hasSideEffects = false;
  let mayLoad = false;
  let mayStore = false;

  bits<24> Opcode = opcode;
  bits<3> Log2AccessSize = 0;
  bit MayTrap = false;

  let TSFlags{23...0} = Opcode;
  let TSFlags{27...24} = format.Value;
  let TSFlags{30...28} = Log2AccessSize;
  let TSFlags{31} = MayTrap;
}

// An instruction that is gone before emission.
class Pseudo<dag outs, dag ins> : Inst<0, "", outs, ins> {
  let isPseudo = true;
  let isCodeGenOnly = true;
}

// Operations that one pattern selects.
class Unary<int opcode, string mnemonic, SDPatternOperator node,
            ValueType result, ValueType operand = result>
    : Inst<opcode, result#"."#mnemonic, (outs ClassOf<result>.Value:$result),
           (ins ClassOf<operand>.Value:$a)> {
  let Pattern = [(set result:$result, (node operand:$a))];
}

class Binary<int opcode, string mnemonic, SDPatternOperator node, ValueType type>
    : Inst<opcode, type#"."#mnemonic, (outs ClassOf<type>.Value:$result),
           (ins ClassOf<type>.Value:$a, ClassOf<type>.Value:$b)> {
  let Pattern = [(set type:$result, (node type:$a, type:$b))];
}

class Comparison<int opcode, string mnemonic, CondCode condition, ValueType type>
    : Inst<opcode, type#"."#mnemonic, (outs I32:$result),
           (ins ClassOf<type>.Value:$a, ClassOf<type>.Value:$b)> {
  let Pattern = [(set i32:$result, (setcc type:$a, type:$b, condition))];
  let isCompare = true;
}

// A constant is made again at each use.
class Constant<int opcode, ValueType type, Operand operand, SDNode node,
               Format format>
    : Inst<opcode, type#".const", (outs ClassOf<type>.Value:$result),
           (ins operand:$value), format> {
  let Pattern = [(set type:$result, node:$value)];
  let isMoveImm = true;
}

class Select<ValueType type>
    : Inst<0x1b, type#".select", (outs ClassOf<type>.Value:$result),
           (ins ClassOf<type>.Value:$a, ClassOf<type>.Value:$b, I32:$condition)> {
  let Pattern = [(set type:$result, (select i32:$condition, type:$a, type:$b))];
}

// The assembler tells immediates and addresses from other operands by type.
def index : Operand<i32> { let OperandType = "OPERAND_IMMEDIATE"; }
def label : Operand<OtherVT>;

// An i32 or an i64, whichever the memory's addresses are.
def address : Operand<iPTR> { let OperandType = "OPERAND_FIRST_TARGET"; }
