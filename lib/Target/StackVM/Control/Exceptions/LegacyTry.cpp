/// \file
/// The legacy encoding. A pad's `try` stands where its `block` would, and what
/// the pad dominates is the body of the `catch`. An exception goes to the
/// nearest `try` around it, unless a `delegate` sends it further:
///
///   try                    the pad's
///     call f
///     try
///       call g
///     delegate 1           to the caller
///     call h
///   catch_all
///     ...
///   end

#include "Control/Exceptions/Exceptions.h"
#include "Control/Exceptions/Runs.h"
#include "Support/DisjointSets.h"

using namespace llvm;
using namespace llvm::StackVM;

using Step = StructureStep;

/// A pad seals the lists that then lie in its `try`. Later nodes that were
/// meant for those go on the pad's own list, after it. All that they lead to is
/// later still, and so moves as well.
void StackVM::shortenTries(Nesting &Plan, const FlowGraph &Graph,
                           const Handlers &Exceptions) {
  unsigned NumLists = 2 * Graph.size();
  DisjointSets Replacements(NumLists);
  Table<bool> IsSealed(NumLists, false);
  // By list: the lists right inside it that are not yet sealed.
  std::vector<SmallVector<unsigned, 2>> Inside(NumLists);
  for (unsigned N : Plan.Order) {
    Inside[Nesting::outerList(N)].push_back(Nesting::innerList(N));
    Nesting::Node &Info = Plan.Nodes[N];
    if (Info.Home == None)
      continue;
    // A dead end that cannot throw may as well stay in place.
    if (IsSealed[Info.Home] &&
        (!Graph.successors(N).empty() || Exceptions.Nodes[N].Unwinds))
      Info.IsArm = false;
    Info.Home = Replacements.leader(Info.Home);

    if (Exceptions.isPad(N)) {
      IsSealed[Info.Home] = true;
      for (auto &Work = Inside[Info.Home]; !Work.empty();) {
        unsigned List = Work.pop_back_val();
        IsSealed[List] = true;
        Replacements.join(Info.Home, List);
        append_range(Work, Inside[List]);
        Inside[List].clear();
      }
    }
    if (!Exceptions.isRethrown(N))
      Inside[Info.Home].push_back(Nesting::outerList(N));
  }
}

namespace {

class Delegator final : public RunWrapper {
public:
  using RunWrapper::RunWrapper;

private:
  unsigned nearestHandler() const override { return Nearest.back(); }

  Step openWrapper(unsigned Target) override {
    Result.push_back({Step::Try});
    return {Step::Delegate, constructOf(Target)};
  }

  void append(Step S) override;

  /// The handlers around the current step, innermost last.
  Table<unsigned> Nearest = {None};
  /// For each open `try` of a pad: the step that ends its wrapper, if any.
  Table<std::optional<Step>> Closers;
};

} // namespace

void Delegator::append(Step S) {
  if (S.Action == Step::Try) {
    // A `catch` lets other tags pass, through any `catch` for the same tag too.
    const Handlers::Node &Pad = Exceptions.Nodes[S.Pad];
    unsigned Reached = nearestHandler();
    if (Reached != None && Exceptions.Nodes[Reached].Tag == Pad.Tag)
      Reached = Exceptions.Nodes[Reached].Pad;
    Closers.emplace_back();
    if (Pad.Tag != None && Reached != Pad.Pad) {
      Closers.back() = openWrapper(Pad.Pad);
      Nearest.push_back(Pad.Pad);
    }
    Nearest.push_back(S.Pad);
  }
  Result.push_back(S);
  if (S.Action == Step::Catch)
    Nearest.pop_back();
  if (S.Action == Step::EndTry)
    if (std::optional<Step> Closer = Closers.pop_back_val()) {
      Result.push_back(*Closer);
      Nearest.pop_back();
    }
}

Table<Step> StackVM::addDelegates(ArrayRef<Step> Steps,
                                  const Handlers &Exceptions) {
  return Delegator(Steps, Exceptions).run();
}
