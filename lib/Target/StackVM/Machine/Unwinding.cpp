#include "Machine/Unwinding.h"
#include "MCTargetDesc/MCTargetDesc.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;
using namespace llvm::StackVM;

bool StackVM::mayUnwind(const Function &Callee) {
  // These run none of the program's code.
  static constexpr StringLiteral Runtime[] = {
      "__cxa_allocate_exception", "__cxa_begin_catch", "__cxa_free_exception",
      "__cxa_get_exception_ptr",  "__wasm_setjmp",     "__wasm_setjmp_test",
      "_Unwind_CallPersonality"};
  return !(Callee.doesNotThrow() && Callee.willReturn()) &&
         !is_contained(Runtime, Callee.getName());
}

static bool isThrow(const MachineInstr &MI) {
  return is_contained({THROW, THROW_REF, RETHROW, RETHROW_FROM},
                      MI.getOpcode());
}

bool StackVM::mayUnwind(const MachineInstr &MI) {
  // A tail call has left the function before its callee runs.
  if (!MI.isCall() || MI.isReturn())
    return isThrow(MI);
  const MachineOperand &Callee = MI.getOperand(MI.getNumExplicitDefs());
  const auto *Known =
      Callee.isGlobal() ? dyn_cast<Function>(Callee.getGlobal()) : nullptr;
  // A symbol is a libcall.
  return Known ? mayUnwind(*Known) : !Callee.isSymbol();
}

bool StackVM::mayUnwind(const MachineBasicBlock &MBB) {
  return any_of(MBB, [](const MachineInstr &MI) { return mayUnwind(MI); });
}

MachineInstr *StackVM::lastCallOrThrow(MachineBasicBlock &MBB) {
  for (MachineInstr &MI : reverse(MBB))
    if (MI.isCall() || isThrow(MI))
      return &MI;
  return nullptr;
}

MachineInstr &StackVM::catchOf(MachineBasicBlock &Pad) {
  return *find_if(Pad, [](const MachineInstr &MI) {
    return is_contained({CATCH, CATCH_ALL, CAUGHT, CAUGHT_ALL, CAUGHT_ALL_REF},
                        MI.getOpcode());
  });
}

SmallVector<MachineBasicBlock *, 3>
StackVM::padsOf(const MachineBasicBlock &MBB) {
  SmallVector<MachineBasicBlock *, 3> Pads;
  copy_if(MBB.successors(), std::back_inserter(Pads),
          std::mem_fn(&MachineBasicBlock::isEHPad));
  auto Place = [](MachineBasicBlock *Pad) {
    const MachineInstr &Catch = catchOf(*Pad);
    if (Catch.getOpcode() != CATCH && Catch.getOpcode() != CAUGHT)
      return 2;
    StringRef Name = Catch.getOperand(1).getSymbolName();
    return Name == TagNames[to_underlying(Tag::Longjmp)] ? 0 : 1;
  };
  sort(Pads, [&](auto *A, auto *B) { return Place(A) < Place(B); });
  return Pads;
}
