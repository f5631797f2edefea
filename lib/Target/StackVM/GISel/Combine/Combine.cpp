/// \file
/// Simplifies legal instructions, in one pass from the top.
///
/// The optimiser has seen the IR, so the rules are only for what translation
/// and legalization leave behind, and for what the machine does in one
/// instruction.
///
/// Expects legal generic instructions, and leaves such. It may leave dead ones,
/// which the selector erases.
///
///   %a:(s32) = G_LOAD %p
///   %b:(s32) = G_AND %a, 255     =>    %b:(s32) = G_ZEXTLOAD %p :: (load (s8))

#include "GISel/GISel.h"
#include "GISel/Generic.h"
#include "Machine/Function.h"
#include "llvm/CodeGen/GlobalISel/GISelValueTracking.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"

using namespace llvm;
using namespace llvm::MIPatternMatch;
using namespace llvm::StackVM;

/// How many instructions back to look for what is known of a value's bits.
constexpr unsigned TrackingDepth = 3;
/// And how many ways, at a phi.
constexpr unsigned MaxTrackedInputs = 8;

/// LLVM's tracking bounds its depth, but follows every input of a phi.
static bool isCheapToTrack(Register Value, const MachineRegisterInfo &MRI,
                           unsigned Depth = 0) {
  if (Depth == TrackingDepth)
    return true;
  const MachineInstr &Def = *MRI.getVRegDef(Value);
  return Def.getNumOperands() <= 1 + 2 * MaxTrackedInputs &&
         all_of(Def.all_uses(), [&](const MachineOperand &Input) {
           return isCheapToTrack(Input.getReg(), MRI, Depth + 1);
         });
}

/// Whether only loads and stores use \p Address, or its fields.
static bool isOnlyAccessed(Register Address, const MachineRegisterInfo &MRI) {
  return all_of(MRI.use_nodbg_instructions(Address), [&](MachineInstr &User) {
    if (const auto *Field = dyn_cast<GPtrAdd>(&User))
      return constantOf(Field->getOffsetReg(), MRI) != nullptr;
    const auto *Access = dyn_cast<GLoadStore>(&User);
    return Access && Access->getPointerReg() == Address;
  });
}

namespace {

/// Each rule returns whether it applied. It may then have erased its argument.
class Simplifier {
public:
  explicit Simplifier(MachineFunction &MF)
      : MRI(MF.getRegInfo()), ST(StackVMSubtarget::of(MF)), B(MF),
        Tracking(MF, TrackingDepth) {}

  bool visit(MachineInstr &MI);

private:
  MachineInstr &defOf(const MachineInstr &MI, unsigned Index) const {
    return *MRI.getVRegDef(MI.getOperand(Index).getReg());
  }
  const APInt *constantAt(const MachineInstr &MI, unsigned Index) const {
    return constantOf(MI.getOperand(Index).getReg(), MRI);
  }
  void release(Register Reg);
  bool setOperand(MachineInstr &MI, unsigned Index, Register Value);
  bool replace(MachineInstr &MI, Register Value);
  Register buildConstant(MachineInstr &Before, const APInt &Value);

  bool foldConstants(MachineInstr &MI);
  bool dropIdentity(MachineInstr &MI);
  bool subtractInstead(MachineInstr &MI);
  bool moveOffsetLast(MachineInstr &MI);
  bool multiplyByZero(MachineInstr &MI);
  bool multiplyByShifting(MachineInstr &MI);
  bool dropMask(MachineInstr &MI);
  bool formSignExtension(MachineInstr &MI);
  bool dropSignExtension(MachineInstr &MI);
  bool foldCast(MachineInstr &MI);
  bool foldIntoLoad(MachineInstr &MI, unsigned Opcode, unsigned Bits);
  bool simplifyStoredValue(GStore &Store);
  bool foldTestOfComparison(GICmp &Test);
  bool testSignWithoutExtending(GICmp &Test);
  bool testForNaN(GFCmp &Test);
  bool selectByLogic(GSelect &Select);
  bool selectTwice(GSelect &Select);

  MachineRegisterInfo &MRI;
  const StackVMSubtarget &ST;
  MachineIRBuilder B;
  GISelValueTracking Tracking;
};

} // namespace

/// Erases the definition of \p Reg if it is now dead, so that its own operands
/// count one use less. A phi's may lie ahead, where the walk must still find
/// it.
void Simplifier::release(Register Reg) {
  if (MachineInstr &Def = *MRI.getVRegDef(Reg);
      !Def.isPHI() && isDead(Def, MRI))
    eraseDead(Def, MRI);
}

bool Simplifier::setOperand(MachineInstr &MI, unsigned Index, Register Value) {
  Register Old = MI.getOperand(Index).getReg();
  MI.getOperand(Index).setReg(Value);
  release(Old);
  return true;
}

bool Simplifier::replace(MachineInstr &MI, Register Value) {
  replaceWithValue(MI, Value);
  return true;
}

Register Simplifier::buildConstant(MachineInstr &Before, const APInt &Value) {
  B.setInstrAndDebugLoc(Before);
  return B.buildConstant(LLT::scalar(Value.getBitWidth()), Value).getReg(0);
}

bool Simplifier::foldConstants(MachineInstr &MI) {
  if (!constantAt(MI, 2) || !constantAt(MI, 1))
    return false;
  auto [Result, Left, Right] = MI.getFirst3Regs();
  std::optional<APInt> Value =
      ConstantFoldBinOp(MI.getOpcode(), Left, Right, MRI);
  return Value && replace(MI, buildConstant(MI, *Value));
}

/// For the operations that a second operand of zero leaves alone.
bool Simplifier::dropIdentity(MachineInstr &MI) {
  const APInt *Right = constantAt(MI, 2);
  if (Right && Right->isZero())
    return replace(MI, MI.getOperand(1).getReg());
  const APInt *Left = MI.isCommutable() ? constantAt(MI, 1) : nullptr;
  return Left && Left->isZero() && replace(MI, MI.getOperand(2).getReg());
}

/// x + (0 - y)
bool Simplifier::subtractInstead(MachineInstr &MI) {
  const MachineInstr &Negation = defOf(MI, 2);
  if (Negation.getOpcode() != G_SUB || !constantAt(Negation, 1) ||
      !constantAt(Negation, 1)->isZero())
    return false;
  MI.setDesc(B.getTII().get(G_SUB));
  MI.clearFlags(MachineInstr::NoUWrap | MachineInstr::NoSWrap);
  return setOperand(MI, 2, Negation.getOperand(2).getReg());
}

/// (p + 4) + i, as an array within a struct leaves it. An access can take the
/// constant into its offset only if that is added last.
bool Simplifier::moveOffsetLast(MachineInstr &MI) {
  MachineInstr &Field = defOf(MI, 1);
  if (Field.getOpcode() != G_PTR_ADD || constantAt(MI, 2) ||
      !constantAt(Field, 2) || !MI.getFlag(MachineInstr::NoUWrap) ||
      !Field.getFlag(MachineInstr::NoUWrap) ||
      !isOnlyAccessed(MI.getOperand(0).getReg(), MRI))
    return false;
  auto [Address, Base, Offset] = Field.getFirst3Regs();
  B.setInstrAndDebugLoc(MI);
  auto Indexed = B.buildPtrAdd(MRI.getType(Address), Base, MI.getOperand(2),
                               MachineInstr::NoUWrap);
  MI.getOperand(2).setReg(Offset);
  return setOperand(MI, 1, Indexed.getReg(0));
}

/// The high words of a widened factor leave these.
bool Simplifier::multiplyByZero(MachineInstr &MI) {
  for (unsigned Index : {1, 2})
    if (const APInt *Factor = constantAt(MI, Index); Factor && Factor->isZero())
      return replace(MI, MI.getOperand(Index).getReg());
  return false;
}

bool Simplifier::multiplyByShifting(MachineInstr &MI) {
  const APInt *Factor = constantAt(MI, 2);
  if (!Factor || !Factor->isPowerOf2())
    return false;
  MI.setDesc(B.getTII().get(G_SHL));
  MI.clearFlag(MachineInstr::NoSWrap);
  return setOperand(
      MI, 2,
      buildConstant(MI, APInt(Factor->getBitWidth(), Factor->logBase2())));
}

bool Simplifier::dropMask(MachineInstr &MI) {
  const APInt *Mask = constantAt(MI, 2);
  if (!Mask)
    return false;
  if (Mask->isZero())
    return replace(MI, MI.getOperand(2).getReg());
  if (!Mask->isMask())
    return false;
  Register Value = MI.getOperand(1).getReg();
  if (isCheapToTrack(Value, MRI) && Tracking.maskedValueIsZero(Value, ~*Mask))
    return replace(MI, Value);
  return foldIntoLoad(MI, G_ZEXTLOAD, Mask->countr_one());
}

/// (x << n) >> n
bool Simplifier::formSignExtension(MachineInstr &MI) {
  Register Value;
  int64_t Left = 0, Right = 0;
  if (!ST.hasSignExt() ||
      !mi_match(MI, MRI,
                m_GAShr(m_GShl(m_Reg(Value), m_ICst(Left)), m_ICst(Right))))
    return false;
  LLT T = MRI.getType(Value);
  int64_t Bits = T.getScalarSizeInBits() - Left;
  if (Left != Right || Left == 0 || !is_contained({8, 16, 32}, Bits))
    return false;
  B.setInstrAndDebugLoc(MI);
  return replace(MI, B.buildSExtInReg(T, Value, Bits).getReg(0));
}

bool Simplifier::dropSignExtension(MachineInstr &MI) {
  Register Value = MI.getOperand(1).getReg();
  auto Bits = static_cast<unsigned>(MI.getOperand(2).getImm());
  if (isCheapToTrack(Value, MRI) &&
      Tracking.computeNumSignBits(Value) >
          MRI.getType(Value).getSizeInBits() - Bits)
    return replace(MI, Value);
  return foldIntoLoad(MI, G_SEXTLOAD, Bits);
}

/// A cast between s32 and s64.
bool Simplifier::foldCast(MachineInstr &MI) {
  unsigned Opcode = MI.getOpcode();
  if (const APInt *Value = constantAt(MI, 1))
    return replace(MI, buildConstant(MI, Opcode == G_TRUNC  ? Value->trunc(32)
                                         : Opcode == G_ZEXT ? Value->zext(64)
                                                            : Value->sext(64)));
  MachineInstr &Def = defOf(MI, 1);
  if (Opcode == G_TRUNC && isa<GExtOp>(Def))
    return replace(MI, Def.getOperand(1).getReg());
  // The machine extends with zeros, so a mask that follows may be needless.
  if (Opcode == G_ANYEXT)
    MI.setDesc(B.getTII().get(G_ZEXT));
  return foldIntoLoad(MI, Opcode == G_SEXT ? G_SEXTLOAD : G_ZEXTLOAD, 32);
}

/// Has the load that only \p MI uses do its work, which is to extend the low
/// \p Bits as the load \p Opcode would.
bool Simplifier::foldIntoLoad(MachineInstr &MI, unsigned Opcode,
                              unsigned Bits) {
  auto *Load = dyn_cast<GAnyLoad>(&defOf(MI, 1));
  if (!Load || !Load->isSimple() || Load->getMMO().getAddrSpace() != 0 ||
      !is_contained({8U, 16U, 32U}, Bits) ||
      !MRI.hasOneNonDBGUse(Load->getDstReg()))
    return false;
  MachineMemOperand &Memory = Load->getMMO();
  if (Memory.getSizeInBits().getValue() >= Bits)
    Memory.setType(LLT::scalar(Bits)); // The low bytes come first.
  else if (isa<GZExtLoad>(Load) || Load->getOpcode() == Opcode)
    Opcode = Load->getOpcode();
  else
    return false;

  Register Result = MI.getOperand(0).getReg();
  Memory.clearRanges();
  MI.eraseFromParent();
  MRI.markUsesInDebugValueAsUndef(Load->getDstReg());
  Load->getOperand(0).setReg(Result);
  Load->setDesc(B.getTII().get(
      Memory.getMemoryType() == MRI.getType(Result) ? G_LOAD : Opcode));
  return true;
}

bool Simplifier::simplifyStoredValue(GStore &Store) {
  if (Store.getMMO().getAddrSpace() != 0)
    return false; // A wasm global has one type.
  MachineInstr &Def = defOf(Store, 0);
  uint64_t Bits = Store.getMemSizeInBits().getValue();
  bool KeepsStoredBits = false;
  switch (Def.getOpcode()) {
  case G_FCONSTANT:
    // A float constant takes its full width; as an integer, zero takes a byte.
    return Def.getOperand(1).getFPImm()->isNullValue() &&
           setOperand(
               Store, 0,
               buildConstant(
                   Store,
                   APInt(MRI.getType(Store.getValueReg()).getSizeInBits(), 0)));
  case G_TRUNC:
    KeepsStoredBits = true;
    break;
  case G_ZEXT:
  case G_SEXT:
  case G_ANYEXT:
    KeepsStoredBits = Bits <= 32;
    break;
  case G_SEXT_INREG:
    KeepsStoredBits = static_cast<uint64_t>(Def.getOperand(2).getImm()) >= Bits;
    break;
  case G_AND:
    KeepsStoredBits =
        constantAt(Def, 2) && constantAt(Def, 2)->countr_one() >= Bits;
    break;
  default:
    break;
  }
  return KeepsStoredBits && MRI.hasOneNonDBGUse(Store.getValueReg()) &&
         setOperand(Store, 0, Def.getOperand(1).getReg());
}

/// (a < b) != 0 and (a < b) == 0
bool Simplifier::foldTestOfComparison(GICmp &Test) {
  auto *Inner = dyn_cast<GAnyCmp>(&defOf(Test, 2));
  const APInt *Zero = Inner ? constantAt(Test, 3) : nullptr;
  if (!Zero || !Zero->isZero() || !CmpInst::isEquality(Test.getCond()))
    return false;
  if (Test.getCond() == CmpInst::ICMP_EQ) {
    if (!MRI.hasOneNonDBGUse(Inner->getReg(0)))
      return false;
    MRI.markUsesInDebugValueAsUndef(Inner->getReg(0));
    Inner->getOperand(1).setPredicate(
        CmpInst::getInversePredicate(Inner->getCond()));
  }
  return replace(Test, Inner->getReg(0));
}

/// (signed char)x < 0, where x is a byte without its sign: x > 127.
bool Simplifier::testSignWithoutExtending(GICmp &Test) {
  const MachineInstr &Extension = defOf(Test, 2);
  const APInt *Right = constantAt(Test, 3);
  if (Extension.getOpcode() != G_SEXT_INREG ||
      Extension.getOperand(2).getImm() != 8 || !Right)
    return false;
  bool IsNegative = Test.getCond() == CmpInst::ICMP_SLT && Right->isZero();
  const auto *Load = dyn_cast<GZExtLoad>(&defOf(Extension, 1));
  if (!Load || Load->getMemSize() != 1 ||
      !(IsNegative ||
        (Test.getCond() == CmpInst::ICMP_SGT && Right->isAllOnes())))
    return false;
  Test.getOperand(1).setPredicate(IsNegative ? CmpInst::ICMP_UGT
                                             : CmpInst::ICMP_ULE);
  setOperand(Test, 3,
             buildConstant(Test, APInt(Right->getBitWidth(), INT8_MAX)));
  return setOperand(Test, 2, Load->getDstReg());
}

/// a ? b : 0 and a ? 1 : b, where both are comparisons.
bool Simplifier::selectByLogic(GSelect &Select) {
  bool IsAnd = constantAt(Select, 3) && constantAt(Select, 3)->isZero();
  bool IsOr = constantAt(Select, 2) && constantAt(Select, 2)->isOne();
  unsigned Other = IsAnd ? 2 : 3;
  if (IsAnd == IsOr || !isa<GAnyCmp>(defOf(Select, 1)) ||
      !isa<GAnyCmp>(defOf(Select, Other)))
    return false;
  Select.removeOperand(IsAnd ? 3 : 2);
  Select.setDesc(B.getTII().get(IsAnd ? G_AND : G_OR));
  return true;
}

/// (a || b) ? x : y is a ? x : (b ? x : y), for which an engine need not turn
/// the comparisons into numbers.
bool Simplifier::selectTwice(GSelect &Select) {
  MachineInstr &Logic = defOf(Select, 1);
  bool IsOr = Logic.getOpcode() == G_OR;
  auto IsLoneTest = [&](unsigned Index) {
    return isa<GAnyCmp>(defOf(Logic, Index)) &&
           MRI.hasOneNonDBGUse(Logic.getOperand(Index).getReg());
  };
  if ((!IsOr && Logic.getOpcode() != G_AND) ||
      B.getMF().getFunction().hasOptSize() ||
      !MRI.hasOneNonDBGUse(Select.getCondReg()) || !IsLoneTest(1) ||
      !IsLoneTest(2))
    return false;
  B.setInstrAndDebugLoc(Select);
  auto Inner = B.buildSelect(MRI.getType(Select.getReg(0)), Logic.getOperand(2),
                             Select.getTrueReg(), Select.getFalseReg());
  Select.getOperand(IsOr ? 3 : 2).setReg(Inner.getReg(0));
  return setOperand(Select, 1, Logic.getOperand(1).getReg());
}

/// The optimiser asks whether x is a NaN as whether x and 0 are unordered.
bool Simplifier::testForNaN(GFCmp &Test) {
  const ConstantFP *Other = getConstantFPVRegVal(Test.getRHSReg(), MRI);
  bool IsOrdered = Test.getCond() == CmpInst::FCMP_ORD;
  if (!Other || Other->isNaN() ||
      (!IsOrdered && Test.getCond() != CmpInst::FCMP_UNO))
    return false;
  Test.getOperand(1).setPredicate(IsOrdered ? CmpInst::FCMP_OEQ
                                            : CmpInst::FCMP_UNE);
  return setOperand(Test, 3, Test.getLHSReg());
}

bool Simplifier::visit(MachineInstr &MI) {
  if (!isPreISelGenericOpcode(MI.getOpcode()) || MI.getNumOperands() < 2 ||
      !MI.getOperand(0).isReg() ||
      MRI.getType(MI.getOperand(0).getReg()).isVector())
    return false;
  switch (MI.getOpcode()) {
  case G_ADD:
    return foldConstants(MI) || dropIdentity(MI) || subtractInstead(MI);
  case G_SUB:
  case G_OR:
  case G_XOR:
  case G_SHL:
  case G_LSHR:
    return foldConstants(MI) || dropIdentity(MI);
  case G_ASHR:
    return foldConstants(MI) || dropIdentity(MI) || formSignExtension(MI);
  case G_PTR_ADD:
    return dropIdentity(MI) || moveOffsetLast(MI);
  case G_MUL:
    return foldConstants(MI) || multiplyByZero(MI) ||
           (multiplyByShifting(MI) && dropIdentity(MI));
  case G_AND:
    return foldConstants(MI) || dropMask(MI);
  case G_SEXT_INREG:
    return dropSignExtension(MI);
  case G_TRUNC:
  case G_ZEXT:
  case G_SEXT:
  case G_ANYEXT: {
    auto [To, From] = MI.getFirst2LLTs();
    return ((To == S32 && From == S64) || (To == S64 && From == S32)) &&
           foldCast(MI);
  }
  case G_STORE:
    return simplifyStoredValue(cast<GStore>(MI));
  case G_ICMP:
    return foldTestOfComparison(cast<GICmp>(MI)) ||
           testSignWithoutExtending(cast<GICmp>(MI));
  case G_SELECT:
    return selectByLogic(cast<GSelect>(MI)) || selectTwice(cast<GSelect>(MI));
  case G_FCMP:
    return testForNaN(cast<GFCmp>(MI));
  default:
    return false;
  }
}

void StackVM::combine(MachineFunction &MF) {
  Simplifier Rules(MF);
  for (MachineBasicBlock &MBB : MF) {
    for (MachineInstr &MI : make_early_inc_range(MBB))
      Rules.visit(MI);
    mergeStores(MBB);
  }
}
