/// \file
/// Turns each call that stands for an `asm` statement into inline assembly.
///
/// Expects structured stack code with numbered locals, and leaves no marker.
/// Operands get locals after the function's own, which all its statements
/// share.
///
///                                           LOCAL_SET 4, %b
///                                           LOCAL_SET 3, %a
///   %r = CALL @llvm.stackvm.asm, %a, %b  => INLINEASM &"...", 5, 3, 4
///                                           %r = LOCAL_GET 5

#include "ABI/Signature.h"
#include "Emit/Emit.h"
#include "Machine/Function.h"
#include "Machine/Locals.h"
#include "Markers/Markers.h"
#include "Support/Limits.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::StackVM;

static const Function *asmCalledBy(const MachineInstr &MI) {
  if (MI.getOpcode() != CALL)
    return nullptr;
  const MachineOperand &Callee = MI.getOperand(MI.getNumExplicitDefs());
  if (!Callee.isGlobal() ||
      markerDeclaredBy(*Callee.getGlobal()) != Marker::Asm)
    return nullptr;
  return cast<Function>(Callee.getGlobal());
}

static MachineOperand immediateFor(Constant &Value, const DataLayout &DL) {
  if (auto *Number = dyn_cast<ConstantInt>(&Value))
    return MachineOperand::CreateImm(
        Number->getBitWidth() == 1 ? Number->isOne() : Number->getSExtValue());
  GlobalValue *Global;
  APInt Offset;
  IsConstantOffsetFromGlobal(&Value, Global, Offset, DL);
  return MachineOperand::CreateGA(Global, Offset.getSExtValue());
}

namespace {

class AsmExpander {
public:
  explicit AsmExpander(MachineFunction &MF)
      : MF(MF), ST(StackVMSubtarget::of(MF)),
        NumLocals(std::max(surveyLocals(MF).size(),
                           Signature(MF.getFunction(), ST).Params.size())) {}

  void expand(MachineInstr &Call, const MDNode *Statement);
  size_t numLocals() const { return NumLocals; }

private:
  int64_t takeLocal(Register Like);

  MachineFunction &MF;
  const StackVMSubtarget &ST;
  size_t NumLocals;
  /// By type: the locals for operands, and how many this statement has taken.
  std::array<SmallVector<int64_t, 4>, NumValueTypes> Spare;
  std::array<unsigned, NumValueTypes> Taken;
};

} // namespace

int64_t AsmExpander::takeLocal(Register Like) {
  unsigned Type = typeIndexOf(Like, MF.getRegInfo());
  if (Taken[Type] == Spare[Type].size())
    Spare[Type].push_back(static_cast<int64_t>(NumLocals++));
  return Spare[Type][Taken[Type]++];
}

void AsmExpander::expand(MachineInstr &Call, const MDNode *Statement) {
  auto Build = [&](unsigned Opcode) {
    return BuildMI(*Call.getParent(), Call, Call.getDebugLoc(),
                   ST.getInstrInfo()->get(Opcode));
  };
  SmallVector<Register, 4> Arguments, Results;
  for (const MachineOperand &Operand : Call.operands())
    if (Operand.isReg())
      (Operand.isDef() ? Results : Arguments).push_back(Operand.getReg());
  if (!Statement) {
    for (Register Argument : reverse(Arguments))
      Build(DROP).addUse(Argument);
    return Call.eraseFromParent();
  }

  Taken.fill(0);
  SmallVector<int64_t, 4> Inputs, Outputs(Results.size());
  for (Register Argument : Arguments)
    Inputs.push_back(takeLocal(Argument));
  for (auto [Local, Argument] : reverse(zip(Inputs, Arguments)))
    Build(LOCAL_SET).addImm(Local).addUse(Argument);

  StringRef Template =
      cast<MDString>(Statement->getOperand(AsmTemplate))->getString();
  auto Asm = Build(INLINEASM)
                 .addExternalSymbol(MF.createExternalSymbolName(Template))
                 .addImm(InlineAsm::Extra_HasSideEffects);
  for (Metadata *Operand : Statement->operands().drop_front(AsmFirstOperand)) {
    Asm.addImm(InlineAsm::Flag(InlineAsm::Kind::Imm, 1));
    if (auto *Value = mdconst::dyn_extract<Constant>(Operand)) {
      Asm.add(immediateFor(*Value, MF.getDataLayout()));
      continue;
    }
    auto Field = [&](AsmLocalField Which) {
      return mdconst::extract<ConstantInt>(
                 cast<MDNode>(Operand)->getOperand(Which))
          ->getSExtValue();
    };
    int64_t Argument = Field(AsmArgument), Result = Field(AsmResult);
    int64_t Local =
        Argument >= 0 ? Inputs[Argument] : takeLocal(Results[Result]);
    if (Result >= 0)
      Outputs[Result] = Local;
    Asm.addImm(Local);
  }
  if (auto *Location = cast_or_null<MDNode>(Statement->getOperand(AsmLocation)))
    Asm.addMetadata(Location);

  for (auto [Local, Result] : zip(Outputs, Results))
    Build(LOCAL_GET).addDef(Result).addImm(Local);
  Call.eraseFromParent();
}

void StackVM::expandInlineAsm(MachineFunction &MF) {
  // A module's first statement has this name, and LLVM numbers the others.
  static const std::string First = nameOf(Marker::Asm, "statement");
  if (!MF.getFunction().getParent()->getFunction(First))
    return;
  AsmExpander Expander(MF);
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (const Function *Callee = asmCalledBy(MI))
        Expander.expand(MI, Callee->getMetadata(AsmMetadataName));
  if (Expander.numLocals() > MaxLocals)
    refuse(MF, "with its asm operands it needs " + Twine(Expander.numLocals()) +
                   " locals, but engines allow " + Twine(MaxLocals) +
                   "; split the function");
}
