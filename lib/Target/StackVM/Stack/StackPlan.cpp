/// \file
/// Walks the block backwards with the list of operands that must be on the
/// stack, top last. An operand waits in the list for the operation that
/// produces its value, and is fetched if the value cannot simply stay there.
///
/// The invariant is that the list is the operand stack at the current point of
/// the finished code. The steps come out last first, and are reversed at the
/// end.

#include "Stack/StackPlan.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

class StackPlanner {
public:
  StackPlanner(const Dataflow &Block, SmallVectorImpl<StackStep> &Steps)
      : Block(Block), Steps(Steps) {
    for (const Dataflow::Value &V : Block.Values)
      States.push_back({V.NumUses});
  }

  void run();

private:
  struct State {
    /// The uses that are still to be supplied.
    unsigned Remaining;
    /// The deepest place in Pending that wants it.
    unsigned Deepest = None;
  };

  unsigned valueAt(unsigned Depth) const {
    return Block.Operands[Pending[Depth]];
  }
  bool hasOtherUses(unsigned V) const {
    return Block.Values[V].NumUses > 1 || Block.Values[V].Escapes;
  }
  void fetchTop();
  void supplyResults(const Dataflow::Operation &Op);

  const Dataflow &Block;
  SmallVectorImpl<StackStep> &Steps;
  Table<State> States;
  Table<unsigned> Pending;
};

} // namespace

void StackPlanner::fetchTop() {
  unsigned Operand = Pending.pop_back_val();
  Steps.push_back({StackStep::Fetch, Operand});
  if (unsigned V = Block.Operands[Operand]; V != None) {
    --States[V].Remaining;
    if (States[V].Deepest == Pending.size())
      States[V].Deepest = None;
  }
}

void StackPlanner::supplyResults(const Dataflow::Operation &Op) {
  // No fetch of a result can go above this point, so the deepest operand that
  // wants one is supplied here, and with it all that are on top of it.
  unsigned Depth = Pending.size();
  for (unsigned V : Op.results())
    Depth = std::min(Depth, States[V].Deepest);

  // The first results stay for as long as they are what is wanted. Only the top
  // of the stack can be teed, so one that has other uses is the last to stay.
  unsigned Kept = 0;
  bool NeedsTee = false;
  while (!NeedsTee && Kept != Op.NumResults && Depth + Kept != Pending.size() &&
         valueAt(Depth + Kept) == Op.FirstResult + Kept)
    NeedsTee = hasOtherUses(Op.FirstResult + Kept++);

  while (Pending.size() != Depth + Kept)
    fetchTop();
  Pending.truncate(Depth);
  if (NeedsTee)
    Steps.push_back({StackStep::Tee, Op.FirstResult + Kept - 1});
  for (unsigned V : drop_begin(Op.results(), Kept)) {
    bool IsUsed = Block.Values[V].NumUses || Block.Values[V].Escapes;
    Steps.push_back({IsUsed ? StackStep::Set : StackStep::Drop, V});
  }
}

void StackPlanner::run() {
  for (unsigned I = Block.Operations.size(); I-- != 0;) {
    const Dataflow::Operation &Op = Block.Operations[I];
    supplyResults(Op);
    Steps.push_back({StackStep::Run, I});
    for (unsigned Operand : Op.operands()) {
      if (unsigned V = Block.Operands[Operand];
          V != None && States[V].Deepest == None)
        States[V].Deepest = Pending.size();
      Pending.push_back(Operand);
    }
    // Only the first use of a value from this block gains by waiting.
    while (!Pending.empty()) {
      unsigned V = valueAt(Pending.size() - 1);
      if (V != None && States[V].Remaining == 1)
        break;
      fetchTop();
    }
  }
  std::reverse(Steps.begin(), Steps.end());
}

void StackVM::planStack(const Dataflow &Block,
                        SmallVectorImpl<StackStep> &Steps) {
  Steps.clear();
  StackPlanner(Block, Steps).run();
}
