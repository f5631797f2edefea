/// \file
/// LLVM's IRTranslator, followed by what puts its output in the form that all
/// later passes rely on:
///
///  - Every block is reachable, and they are laid out in reverse postorder.
///  - No block falls through, and a test has two different targets.
///  - A jump table is one G_STACKVM_BR_TABLE, which does its own range check.
///  - Exceptions take the edges that Machine/Unwinding.h describes.
///  - No instruction is a mere copy.
///
/// Expects IR that the passes of IR/ have legalized. Leaves generic
/// instructions, and of the markers only those that later passes read. What
/// LLVM cannot translate is an error in its function: there is no fallback.

#include "GISel/GISel.h"
#include "GISel/Generic.h"
#include "GISel/Translate/CallLowering.h"
#include "Machine/Blocks.h"
#include "Machine/Function.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/CodeGen/GlobalISel/IRTranslator.h"
#include "llvm/CodeGen/MachineJumpTableInfo.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/DiagnosticInfo.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Moves the code of \p Table to the end of \p Header, in place of the range
/// check there, and returns where that went. \p Table is left unreachable.
static MachineBasicBlock *replaceRangeCheck(MachineBasicBlock &Header,
                                            MachineBasicBlock &Table) {
  MachineInstr &Check = *Header.getFirstTerminator();
  MachineBasicBlock *Default =
      Check.getOpcode() == G_BRCOND ? Check.getOperand(1).getMBB() : nullptr;
  if (Default && Table.isSuccessor(Default)) {
    Table.removeSuccessor(Default);
    for (MachineInstr &Phi : Default->phis())
      removeInputs(Phi, [&](const auto &From) { return &From == &Table; });
  }
  Header.erase(Check, Header.end());
  Header.splice(Header.end(), &Table, Table.begin(), Table.end());
  Header.removeSuccessor(&Table);
  Header.transferSuccessorsAndUpdatePHIs(&Table);
  return Default;
}

/// Returns the selector from which \p Index is computed by subtracting the
/// first case, and that case, if entries for the numbers below it take no more
/// room than the subtraction.
static std::pair<Register, unsigned>
skipSubtraction(Register Index, const MachineRegisterInfo &MRI) {
  constexpr unsigned SubtractionBytes = 3;
  const MachineInstr &Def = *getDefIgnoringCopies(Index, MRI);
  if (Def.getOpcode() == G_SUB && MRI.getType(Index) == S32)
    if (const APInt *First = constantOf(Def.getOperand(2).getReg(), MRI);
        First && First->ule(SubtractionBytes))
      return {Def.getOperand(1).getReg(), First->getZExtValue()};
  return {Index, 0};
}

static void formBranchTable(MachineInstr &Jump) {
  MachineBasicBlock &MBB = **Jump.getParent()->pred_begin();
  MachineBasicBlock *Default = replaceRangeCheck(MBB, *Jump.getParent());
  const MachineJumpTableInfo &Tables = *MBB.getParent()->getJumpTableInfo();
  unsigned Number = Jump.getOperand(1).getIndex();
  MachineIRBuilder B(Jump);

  // Only switches on at most 32 bits get a table.
  auto [Selector, Skipped] =
      skipSubtraction(Jump.getOperand(2).getReg(), *B.getMRI());
  auto Index = B.buildZExtOrTrunc(S32, Selector);
  auto Branch = B.buildInstr(G_STACKVM_BR_TABLE).addUse(Index.getReg(0));
  ArrayRef<MachineBasicBlock *> Targets = Tables.getJumpTables()[Number].MBBs;
  for (; Skipped != 0; --Skipped)
    Branch.addMBB(Default ? Default : Targets.front());
  for (MachineBasicBlock *Target : Targets)
    Branch.addMBB(Target);
  // Without a check the default cannot be reached, so the last case serves.
  if (Default)
    Branch.addMBB(Default);

  MachineInstr *Address = B.getMRI()->getVRegDef(Jump.getOperand(0).getReg());
  Jump.eraseFromParent();
  Address->eraseFromParent();
  updateSuccessors(MBB);
}

/// Drops a test whose two outcomes lead to one block.
static void dropIdleTest(MachineBasicBlock &MBB) {
  auto Test = MBB.getFirstTerminator();
  if (Test == MBB.end() || Test->getOpcode() != G_BRCOND ||
      Test->getOperand(1).getMBB() != MBB.back().getOperand(0).getMBB())
    return;
  Test->eraseFromParent();
  updateSuccessors(MBB);
}

static void tidyBlocks(MachineFunction &MF) {
  for (MachineBasicBlock &MBB : MF)
    if (!MBB.succ_empty() && (MBB.empty() || !MBB.back().isBarrier()))
      MachineIRBuilder(MBB, MBB.end()).buildBr(*MBB.getNextNode());
  if (MachineJumpTableInfo *Tables = MF.getJumpTableInfo()) {
    for (MachineBasicBlock &MBB : MF)
      if (!MBB.empty() && MBB.back().getOpcode() == G_BRJT)
        formBranchTable(MBB.back());
    // Erasing a block walks all the tables, even emptied ones.
    const_cast<std::vector<MachineJumpTableEntry> &>(Tables->getJumpTables())
        .clear();
  }
  for_each(MF, dropIdleTest);
  formUnwindEdges(MF);

  FlowGraph Graph = flowGraphOf(MF);
  eraseUnreachableBlocks(MF, Graph);
  for (unsigned N : Graph.reversePostOrder())
    MF.splice(MF.end(), MF.getBlockNumbered(N));
  MF.RenumberBlocks();
}

static void foldCopies(MachineFunction &MF) {
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      // A pad's phi also says that its input is needed before the call.
      if (isPlainCopy(MI, MF.getRegInfo()) ||
          (MI.isPHI() && MI.getNumOperands() == 3 && !MBB.isEHPad()))
        replaceWithValue(MI, MI.getOperand(1).getReg());
}

namespace {

/// Keeps the remark in which the IRTranslator says what it failed on.
struct RemarkCatcher final : DiagnosticHandler {
  explicit RemarkCatcher(std::string &Message) : Message(Message) {}

  bool isMissedOptRemarkEnabled(StringRef) const override { return true; }
  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (const auto *Remark = dyn_cast<DiagnosticInfoOptimizationBase>(&Info);
        Remark && Remark->isMissed())
      Message = Remark->getMsg();
    return true;
  }

  std::string &Message;
};

class Translator : public IRTranslator {
public:
  // Above this level it asks for loop analyses, which are quadratic in depth.
  Translator() : IRTranslator(CodeGenOptLevel::None) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    IRTranslator::runOnMachineFunction(MF);
    if (MF.getProperties().hasFailedISel()) {
      refuse(MF, findCause(MF));
      return true;
    }
    if (MF.size() > 1 || MF.hasEHScopes())
      tidyBlocks(MF);
    foldCopies(MF);
    return true;
  }

private:
  /// Translates again, this time listening.
  std::string findCause(MachineFunction &MF) {
    discardBody(MF);
    MF.erase(MF.begin());
    std::string Cause;
    LLVMContext &Context = MF.getFunction().getContext();
    std::unique_ptr<DiagnosticHandler> Handler = Context.getDiagnosticHandler();
    Context.setDiagnosticHandler(std::make_unique<RemarkCatcher>(Cause));
    IRTranslator::runOnMachineFunction(MF);
    Context.setDiagnosticHandler(std::move(Handler));
    return StringRef(Cause).split(" (in function: ").first.str() +
           "; WebAssembly has no equivalent";
  }
};

} // namespace

MachineFunctionPass *StackVM::createTranslator(StageObserver Observer) {
  return new Observed<Translator>(std::move(Observer));
}
