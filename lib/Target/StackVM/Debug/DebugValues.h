/// \file
/// Reading and making DBG_VALUEs.

#ifndef STACKVM_DEBUG_DEBUGVALUES_H
#define STACKVM_DEBUG_DEBUGVALUES_H

#include "Support/FlowGraph.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/DebugInfoMetadata.h"

namespace llvm::StackVM {

inline bool hasVariables(const MachineFunction &MF) {
  const DISubprogram *Subprogram = MF.getFunction().getSubprogram();
  return Subprogram &&
         Subprogram->getUnit()->getEmissionKind() == DICompileUnit::FullDebug;
}

/// The place of a variable that has none.
inline MachineOperand nowhere() {
  return MachineOperand::CreateReg(Register(), /*isDef=*/false);
}

/// Makes a DBG_VALUE before \p At that is like \p Model, but for its place.
MachineInstr &restate(const MachineInstr &Model, const MachineOperand &Place,
                      MachineBasicBlock &MBB, MachineBasicBlock::iterator At);

/// Moves each DBG_VALUE above the run of instructions before it that it
/// \p MayPass.
void hoistDebugValues(MachineBasicBlock &MBB,
                      function_ref<bool(const MachineInstr &)> MayPass);

/// Numbers the variables of a function. Each inlined copy and each fragment of
/// a source variable is one.
class Variables {
public:
  unsigned numberOf(const MachineInstr &DebugValue);

  /// The others, of those numbered so far, that share bits with \p Variable.
  ArrayRef<unsigned> overlapping(unsigned Variable) const {
    return Overlaps[Variable];
  }

private:
  DenseMap<DebugVariable, unsigned> Numbers;
  DenseMap<DebugVariableAggregate,
           SmallVector<std::pair<const DIExpression *, unsigned>, 1>>
      Fragments;
  Table<SmallVector<unsigned, 1>> Overlaps;
};

} // namespace llvm::StackVM

#endif
