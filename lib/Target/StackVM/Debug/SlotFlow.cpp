#include "Debug/SlotFlow.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace llvm::StackVM;

/// What holds after \p Writes, of which only the first \p NumSure surely
/// happen.
static Bindings apply(const Bindings &Before, ArrayRef<Binding> Writes,
                      size_t NumSure) {
  Bindings All = Before;
  for (auto [I, Write] : enumerate(Writes))
    All.emplace_back(Write.first, I < NumSure ? Write.second : None);
  stable_sort(All, less_first());

  Bindings After;
  for (auto [I, Last] : enumerate(All))
    if (Last.second != None &&
        (I + 1 == All.size() || All[I + 1].first != Last.first))
      After.push_back(Last);
  return After;
}

std::vector<Bindings> StackVM::findEntryBindings(
    const FlowGraph &Graph, ArrayRef<SlotWrites> Blocks,
    function_ref<bool(unsigned Slot, unsigned Block)> Matter) {
  std::vector<Bindings> Entries(Graph.size());
  // By rank. The first edge into a block gives it all, and others take away.
  BitVector IsReached(Graph.size()), IsStale(Graph.size());
  auto Arrive = [&](unsigned Block, const Bindings &Incoming) {
    Bindings &Entry = Entries[Block];
    size_t OldSize = Entry.size();
    unsigned Rank = Graph.rank(Block);
    if (IsReached[Rank]) {
      erase_if(Entry, [&](Binding B) { return !binary_search(Incoming, B); });
    } else {
      for (Binding B : Incoming)
        if (Entry.size() != MaxBindings && Matter(B.first, Block))
          Entry.push_back(B);
    }
    if (!IsReached[Rank] || Entry.size() != OldSize)
      IsStale.set(Rank);
    IsReached.set(Rank);
  };

  Arrive(0, {});
  while (IsStale.any())
    for (unsigned Rank : IsStale.set_bits()) {
      IsStale.reset(Rank);
      unsigned From = Graph.reversePostOrder()[Rank];
      const SlotWrites &Block = Blocks[From];
      Bindings Exit = apply(Entries[From], Block.Writes, Block.Writes.size());
      for (unsigned To : Graph.successors(From))
        if (Blocks[To].IsPad)
          Arrive(To, apply(Entries[From], Block.Writes, Block.NumBeforeThrow));
        else
          Arrive(To, Exit);
    }
  return Entries;
}
