#include "Debug/DebugValues.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace llvm::StackVM;

MachineInstr &StackVM::restate(const MachineInstr &Model,
                               const MachineOperand &Place,
                               MachineBasicBlock &MBB,
                               MachineBasicBlock::iterator At) {
  return *BuildMI(MBB, At, Model.getDebugLoc(), Model.getDesc(),
                  /*IsIndirect=*/false, Place, Model.getDebugVariable(),
                  Model.getDebugExpression());
}

void StackVM::hoistDebugValues(
    MachineBasicBlock &MBB, function_ref<bool(const MachineInstr &)> MayPass) {
  MachineInstr *Run = nullptr;
  for (MachineInstr &MI : make_early_inc_range(MBB))
    if (!MI.isDebugInstr())
      Run = !MayPass(MI) ? nullptr : Run ? Run : &MI;
    else if (Run)
      MI.moveBefore(Run);
}

unsigned Variables::numberOf(const MachineInstr &DebugValue) {
  const DIExpression *Expression = DebugValue.getDebugExpression();
  DebugVariable Variable(DebugValue.getDebugVariable(), Expression,
                         DebugValue.getDebugLoc().getInlinedAt());
  auto [Entry, IsNew] = Numbers.try_emplace(Variable, Overlaps.size());
  unsigned Number = Entry->second;
  if (!IsNew)
    return Number;

  Overlaps.emplace_back();
  auto &Siblings = Fragments[DebugVariableAggregate(Variable)];
  for (auto [Fragment, Sibling] : Siblings)
    if (Fragment->fragmentsOverlap(Expression)) {
      Overlaps[Sibling].push_back(Number);
      Overlaps[Number].push_back(Sibling);
    }
  Siblings.emplace_back(Expression, Number);
  return Number;
}
