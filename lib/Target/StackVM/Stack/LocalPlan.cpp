/// \file
/// Chooses the locals, and the copies that take the place of phis.
///
/// Each value that does not stay on the stack needs a local, and each phi needs
/// its inputs copied into its own. Locals are plentiful, so nothing ever
/// spills, but a copy costs four bytes, and often a block for its edge. So the
/// aim is few copies first, and few locals second.
///
///  1. Liveness.cpp finds the positions at which each value is live.
///  2. A phi and the inputs that are never live with it are joined into a web,
///     which gets one local. An input in its phi's web needs no copy.
///  3. Each other input gets a copy. It goes before the branch if the phi's
///     local is free there, and otherwise on the edge. It is left out if the
///     local holds the value already, as a fresh one holds zero.
///  4. Sharing.cpp lets webs that are never live together share a local.
///
/// The invariant is that a web's ranges cover every position at which its local
/// holds something that may still be read. Whatever writes the local early
/// claims those positions first, and no claim may overlap another. So no write
/// destroys a value that is needed.
///
///   loop: %i = PHI 0, %entry, %j, %loop          %n        local 0
///         %s = PHI 1, %entry, %t, %loop    =>    %i, %j    local 1
///         %t = I32_MUL %s, %n                    %s, %t    local 2
///         %j = I32_ADD %i, 1
///
/// The only copy here is that of the 1. If %i were read after the loop, it
/// would be live with %j, and the back edge would need a copy too.

#include "Stack/LocalPlan.h"
#include "Stack/Sharing.h"
#include "Support/DisjointSets.h"
#include "Support/Limits.h"
#include "llvm/ADT/DenseSet.h"

using namespace llvm;
using namespace llvm::StackVM;

using Origin = LocalProblem::Value::Origin;
using Copy = LocalPlan::Copy;

namespace {

class LocalPlanner {
public:
  LocalPlanner(const LocalProblem &Problem, const FlowGraph &Graph)
      : Problem(Problem), Graph(Graph), Live(findLiveRanges(Problem, Graph)),
        Webs(Problem.Values.size()) {}

  LocalPlan run();

private:
  bool isBackward(unsigned From, unsigned To) const {
    return Problem.Blocks[To].Begin <= Problem.Blocks[From].Begin;
  }
  void join(unsigned A, unsigned B);
  void joinHandovers();
  void joinPhis();
  bool reserve(unsigned Web, Range R);
  void placeCopies(ArrayRef<unsigned> Inputs);
  Table<unsigned> findReachEnds() const;
  void skipZeros(SmallVectorImpl<unsigned> &Zeros);
  void placeCopies();
  void linger();
  void numberWebs();

  const LocalProblem &Problem;
  const FlowGraph &Graph;
  /// By value, and later by the value that leads a web.
  std::vector<RangeSet> Live;
  DisjointSets Webs;
  /// For the webs that rely on starting at zero: until where.
  SmallDenseMap<unsigned, unsigned, 8> ZeroUntil;
  LocalPlan Plan;
};

} // namespace

/// Makes one web of those of \p A and \p B, unless they are ever live together.
void LocalPlanner::join(unsigned A, unsigned B) {
  A = Webs.leader(A);
  B = Webs.leader(B);
  // The test and the merge take time by the size of B, so that is the smaller.
  if (Live[A].size() < Live[B].size())
    std::swap(A, B);
  if (A == B || Live[A].overlaps(Live[B]))
    return;
  Live[A].insert(Live[B]);
  Live[B] = {};
  Webs.join(A, B);
}

/// A pad's phi is written before each call that may unwind there, so it is live
/// from then on. Its users read a copy, which shares its local if it can.
void LocalPlanner::joinHandovers() {
  for (const LocalProblem::UnwindInput &Input : Problem.UnwindInputs)
    Live[Input.Phi].insert(
        Range{Input.Position, Problem.Blocks[Input.From].End});
  for (auto [Phi, Copy] : Problem.Handovers)
    join(Phi, Copy);
}

void LocalPlanner::joinPhis() {
  // A copy on a loop's back edge costs most, so those inputs choose first.
  for (bool Backward : {true, false})
    for (auto [Phi, Source, From] : Problem.Inputs)
      if (isBackward(From, Problem.Values[Phi].Block) == Backward &&
          !Problem.isConstant(Source))
        join(Phi, Source);
}

/// Claims the local of \p Web during \p R, if it is free then.
bool LocalPlanner::reserve(unsigned Web, Range R) {
  if (Live[Web].overlaps(R))
    return false;
  Live[Web].insert(R);
  return true;
}

/// Finds a better place than the edge for the copies of \p Inputs, which come
/// in the order of the blocks that they are from. A copy before a branch also
/// serves the blocks that only this one leads to, for as long as the local
/// stays free. So a chain of tests that all bring one value copies it once.
void LocalPlanner::placeCopies(ArrayRef<unsigned> Inputs) {
  // The web, source and block of each copy that holds at the block's end.
  SmallDenseSet<std::tuple<unsigned, unsigned, unsigned>, 8> Held;
  for (unsigned I : Inputs) {
    auto [Phi, Source, From] = Problem.Inputs[I];
    unsigned Web = Webs.leader(Phi);
    Range Block = Problem.Blocks[From];
    ArrayRef<unsigned> Before = Graph.predecessors(From);
    if (Held.contains({Web, Source, From}) ||
        (Before.size() == 1 && !Problem.Pads.contains(From) &&
         Held.contains({Web, Source, Before.front()}) && reserve(Web, Block)))
      Plan.Copies[I] = Copy::NotNeeded;
    else if (Graph.successors(From).size() > 1 &&
             reserve(Web, {Block.End - 1, Block.End}))
      Plan.Copies[I] = Copy::BeforeBranch;
    else
      continue;
    Held.insert({Web, Source, From});
  }
}

/// For each block, a position after all code that can run before its end. That
/// is its own end, or in a loop the end of the outermost one. Each backward
/// edge spans some positions, and spans that overlap count as one.
Table<unsigned> LocalPlanner::findReachEnds() const {
  Table<Range> Spans = Problem.Blocks;
  for (unsigned From = 0; From != Graph.size(); ++From)
    for (unsigned To : Graph.successors(From))
      if (isBackward(From, To))
        Spans[To].End = std::max(Spans[To].End, Problem.Blocks[From].End);

  Table<unsigned> Order = numbersBelow(Graph.size()), Ends(Graph.size());
  sort(Order,
       [&](unsigned A, unsigned B) { return Spans[A].Begin < Spans[B].Begin; });
  for (size_t First = 0, Last = 0; First != Order.size(); First = Last) {
    unsigned End = Spans[Order[First]].End;
    for (; Last != Order.size() && Spans[Order[Last]].Begin < End; ++Last)
      End = std::max(End, Spans[Order[Last]].End);
    for (size_t I = First; I != Last; ++I)
      Ends[Order[I]] = End;
  }
  return Ends;
}

/// Locals start at zero. Takes out of \p Zeros the inputs that no write of
/// anything else can come before, since those need no copy.
void LocalPlanner::skipZeros(SmallVectorImpl<unsigned> &Zeros) {
  Table<unsigned> FirstWrite(Problem.Values.size(), None);
  auto NoteWrite = [&](unsigned V, unsigned Position) {
    unsigned &First = FirstWrite[Webs.leader(V)];
    First = std::min(First, Position);
  };
  for (auto [V, Info] : enumerate(Problem.Values))
    if (Info.Kind == Origin::Parameter || Info.Kind == Origin::Written)
      NoteWrite(V, Info.Position);
  for (const LocalProblem::UnwindInput &Input : Problem.UnwindInputs)
    NoteWrite(Input.Phi, Input.Position);
  for (auto [Input, Kind] : zip(Problem.Inputs, Plan.Copies))
    if (Kind != Copy::NotNeeded &&
        Problem.Values[Input.Source].Kind != Origin::ZeroConstant)
      NoteWrite(Input.Phi, Kind == Copy::OnEdge
                               ? Problem.Values[Input.Phi].Position
                               : Problem.Blocks[Input.From].End - 1);

  Table<unsigned> ReachEnds = findReachEnds();
  erase_if(Zeros, [&](unsigned I) {
    unsigned Web = Webs.leader(Problem.Inputs[I].Phi);
    unsigned End = ReachEnds[Problem.Inputs[I].From];
    if (FirstWrite[Web] < End)
      return false;
    ZeroUntil[Web] = std::max(ZeroUntil[Web], End);
    Plan.Copies[I] = Copy::NotNeeded;
    return true;
  });
}

/// Decides on the copy for each input. Zeros come last, since whether one is
/// needed depends on where the other copies write.
void LocalPlanner::placeCopies() {
  Plan.Copies.assign(Problem.Inputs.size(), Copy::NotNeeded);
  Table<unsigned> Zeros, Others;
  for (auto [I, Input] : enumerate(Problem.Inputs)) {
    if (Webs.leader(Input.Phi) == Webs.leader(Input.Source))
      continue;
    Plan.Copies[I] = Copy::OnEdge;
    bool IsZero = Problem.Values[Input.Source].Kind == Origin::ZeroConstant;
    (IsZero ? Zeros : Others).push_back(I);
  }
  auto ByBlock = [&](unsigned A, unsigned B) {
    return Problem.Blocks[Problem.Inputs[A].From].Begin <
           Problem.Blocks[Problem.Inputs[B].From].Begin;
  };
  stable_sort(Others, ByBlock);
  placeCopies(Others);
  if (Zeros.empty())
    return;
  skipZeros(Zeros);
  stable_sort(Zeros, ByBlock);
  placeCopies(Zeros);
}

/// In a long block most variables would lose their places long before their
/// scopes end. So a value that is no mere temporary keeps its local for a while
/// after its last read, where a debugger can still show it.
void LocalPlanner::linger() {
  constexpr unsigned LongBlock = 256, MaxTemporary = 7, Factor = 6;
  if (Live.size() >= MaxLocals / 2) // Then locals may run short.
    return;
  for (auto [Ranges, Info] : zip(Live, Problem.Values)) {
    Range Block = Problem.Blocks[Info.Block];
    if (Block.End - Block.Begin < LongBlock || Ranges.size() != 1)
      continue;
    auto [Begin, End] = Ranges.hull();
    if (End - Begin > MaxTemporary && End < Block.End)
      Ranges.insert(
          Range{End, std::min(Block.End, End + Factor * (End - Begin))});
  }
}

void LocalPlanner::numberWebs() {
  // A web that relies on the initial zero is live from the start, so that no
  // other writes its local before.
  for (auto [Web, Until] : ZeroUntil) {
    Table<Range> Parts(Live[Web].ranges());
    Parts.push_back({0, Until});
    Live[Web] = RangeSet(Parts);
  }
  SmallVector<Tenant, 16> Tenants;
  Table<unsigned> TenantOf(Live.size(), None);
  for (auto [V, Ranges] : enumerate(Live))
    if (!Ranges.empty()) {
      TenantOf[V] = Tenants.size();
      Tenants.push_back({std::move(Ranges), Problem.Values[V].Type});
    }
  auto Of = [&](unsigned V) -> Tenant & {
    return Tenants[TenantOf[Webs.leader(V)]];
  };
  for (const LocalProblem::Read &Read : Problem.Reads)
    ++Of(Read.Value).NumReads;
  unsigned NumParams = 0, NumPositions = 0;
  for (auto [V, Info] : enumerate(Problem.Values))
    if (Info.Kind == Origin::Parameter)
      Of(V).Local = NumParams++;
  for (Range Block : Problem.Blocks)
    NumPositions = std::max(NumPositions, Block.End);

  Plan.NumLocals = shareLocals(Tenants, NumParams, NumPositions);
  for (unsigned V = 0; V != Live.size(); ++V)
    Plan.Locals.push_back(Problem.isConstant(V) ? None : Of(V).Local);
}

LocalPlan LocalPlanner::run() {
  joinHandovers();
  if (!Problem.Inputs.empty()) {
    joinPhis();
    placeCopies();
  }
  linger();
  numberWebs();
  return std::move(Plan);
}

LocalPlan StackVM::planLocals(const LocalProblem &Problem,
                              const FlowGraph &Graph) {
  return LocalPlanner(Problem, Graph).run();
}
