/// \file
/// Finds each value's live ranges by walking up from its reads to its
/// definition.

#include "Stack/LocalProblem.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Many values that are live across many blocks would take quadratic time. Once
/// the walks have taken this many steps for each block and read, a value that
/// needs a long walk is taken to be live to the end of the function.
constexpr uint64_t StepsPerItem = 128, ShortWalk = 16;

std::vector<RangeSet> StackVM::findLiveRanges(const LocalProblem &Problem,
                                              const FlowGraph &Graph) {
  Table<LocalProblem::Read> Reads = Problem.Reads;
  // A phi reads its input at the end of the block that it comes from.
  for (auto [Phi, Source, From] : Problem.Inputs)
    Reads.push_back({Source, From, Problem.Blocks[From].End});
  // These copies happen in turn, so their sources are live with their targets.
  for (const LocalProblem::UnwindInput &Input : Problem.UnwindInputs)
    Reads.push_back({Input.Source, Input.From, Input.Position + 1});
  Table<unsigned> Readers(
      map_range(Reads, std::mem_fn(&LocalProblem::Read::Value)));
  Lists ReadsOf = Lists::groupBy(Readers, Problem.Values.size());

  std::vector<RangeSet> Live(Problem.Values.size());
  Table<unsigned> LiveIn(Graph.size(), None), Work;
  Table<Range> Parts;
  uint64_t Budget = StepsPerItem * (Graph.size() + Reads.size());
  for (auto [V, Value] : enumerate(Problem.Values)) {
    if (Problem.isConstant(V))
      continue;
    if (Value.Kind == LocalProblem::Value::Undefined || Value.IsKept) {
      Live[V].insert(Range{0, None});
      continue;
    }

    Parts = {Range{Value.Position, Value.Position + 1}};
    auto LiveUntil = [&](unsigned Block, unsigned End) {
      if (Block == Value.Block) {
        Parts.front().End = std::max(Parts.front().End, End);
        return;
      }
      Parts.push_back({Problem.Blocks[Block].Begin, End});
      if (std::exchange(LiveIn[Block], V) != V)
        Work.push_back(Block);
    };
    for (unsigned R : ReadsOf[V])
      LiveUntil(Reads[R].Block, Reads[R].Position);
    while (!Work.empty() && Parts.size() < Budget + ShortWalk)
      for (unsigned Predecessor : Graph.predecessors(Work.pop_back_val()))
        LiveUntil(Predecessor, Problem.Blocks[Predecessor].End);

    Budget -= std::min<uint64_t>(Budget, Parts.size());
    if (!Work.empty())
      Parts = {Range{Value.Position, None}};
    Work.clear();
    Live[V] = RangeSet(Parts);
  }
  return Live;
}
