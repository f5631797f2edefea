/// \file
/// Keeps assignments in the order of the source when instructions move.
///
/// An assignment goes before all that came after it, but after every store and
/// call that came before it. Its value may then be computed only later, and the
/// variable has no location until then.
///
///   %x = I32_MUL %a, %b               DBG_VALUE %x, !x
///   DBG_VALUE %x, !x                  CALL @f
///   CALL @f                     =>    DBG_VALUE 0, !y
///   DBG_VALUE 0, !y                   %x = I32_MUL %a, %b
///   RETURN %x                         RETURN %x

#include "Debug/Debug.h"
#include "Debug/DebugValues.h"
#include "Machine/InstrInfo.h"

using namespace llvm;
using namespace llvm::StackVM;

using OldPlaces = DenseMap<const MachineInstr *, unsigned>;

static void restoreOrder(MachineBasicBlock &MBB, const OldPlaces &OldPlace) {
  Table<MachineInstr *> Operations;
  // By old place: each operation's new place, or else the debug instruction.
  struct Item {
    unsigned Old, New;
    MachineInstr *Debug;
  };
  Table<Item> Items;
  for (MachineInstr &MI : make_range(MBB.begin(), MBB.getFirstTerminator())) {
    auto Old = OldPlace.find(&MI);
    if (Old != OldPlace.end() && (MI.isDebugInstr() || isStackOperation(MI)))
      Items.push_back({Old->second, static_cast<unsigned>(Operations.size()),
                       MI.isDebugInstr() ? &MI : nullptr});
    if (isStackOperation(MI))
      Operations.push_back(&MI);
  }
  sort(Items, [](const Item &A, const Item &B) { return A.Old < B.Old; });

  unsigned FirstLater = Operations.size();
  for (Item &I : reverse(Items))
    if (I.Debug)
      I.New = FirstLater;
    else
      FirstLater = std::min(FirstLater, I.New);

  unsigned AfterWrites = 0;
  MachineBasicBlock::iterator End = MBB.getFirstTerminator();
  for (const Item &I : Items) {
    if (I.Debug) {
      unsigned Place = std::max(I.New, AfterWrites);
      MBB.insert(Place == Operations.size() ? End : Operations[Place],
                 I.Debug->removeFromParent());
    } else if (effectOf(*Operations[I.New]) == Effect::Write) {
      AfterWrites = std::max(AfterWrites, I.New + 1);
    }
  }
}

void StackVM::keepSourceOrder(MachineFunction &MF,
                              void (&Reorder)(MachineFunction &)) {
  if (!hasVariables(MF))
    return Reorder(MF);
  OldPlaces OldPlace;
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      if (MI.isDebugInstr() || isStackOperation(MI))
        OldPlace.try_emplace(&MI, OldPlace.size());
  Reorder(MF);
  for (MachineBasicBlock &MBB : MF)
    restoreOrder(MBB, OldPlace);
}
