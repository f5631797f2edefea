/// \file
/// What the checker knows about instructions. It reads that from their names,
/// which follow the specification's, so a wrong flag or table in Machine/ does
/// not mislead it.

#ifndef STACKVM_CHECK_LEXICON_H
#define STACKVM_CHECK_LEXICON_H

#include "Machine/InstrInfo.h"
#include "llvm/CodeGen/MachineBasicBlock.h"
#include "llvm/Support/Error.h"

namespace llvm::StackVM {

class Lexicon {
public:
  /// What an instruction must keep its order with.
  enum class Order : uint8_t { Free, WithWrites, WithAll };

  explicit Lexicon(const TargetInstrInfo &TII);

  Order orderOf(const MachineInstr &MI) const;

  /// The opcode that gives the same result from swapped operands, or zero.
  unsigned swapped(unsigned Opcode) const { return Entries[Opcode].Swapped; }

  /// The comparison that gives the opposite result, or zero.
  unsigned negated(unsigned Opcode) const { return Entries[Opcode].Negated; }

  /// A number that two instructions share exactly when they have the same
  /// immediates, blocks aside, and the same types of results.
  unsigned immediatesOf(const MachineInstr &MI);
  void forgetImmediates() { Lists.shrink_and_clear(); }

private:
  struct Entry {
    Order Least = Order::Free;
    unsigned Swapped = 0, Negated = 0;
  };
  std::vector<Entry> Entries;
  /// The number of a list, by that of its beginning and by its last item.
  DenseMap<std::pair<unsigned, MachineOperand>, unsigned> Lists;
};

/// The operands that \p MI pops, and that it pushes, deepest first.
inline auto inputsOf(const MachineInstr &MI) { return MI.all_uses(); }
inline auto resultsOf(const MachineInstr &MI) { return MI.all_defs(); }

/// The local that \p MI gets, sets or tees.
std::optional<unsigned> localOf(const MachineInstr &MI);

inline auto padsAfter(const MachineBasicBlock &MBB) {
  return make_filter_range(MBB.successors(),
                           std::mem_fn(&MachineBasicBlock::isEHPad));
}

/// The call or throw at which \p MBB unwinds to its pads, if it has any.
const MachineInstr *unwinderOf(const MachineBasicBlock &MBB);

/// One way in which exceptions are caught.
struct Clause {
  /// Empty for every tag.
  StringRef Tag;
  bool GivesReference;
  uint64_t Depth;
};
SmallVector<Clause, 3> clausesOf(const MachineInstr &TryTable);

/// Says that \p Problem is wrong with \p MI.
Error faultAt(const MachineInstr &MI, const Twine &Problem);

} // namespace llvm::StackVM

#endif
