/// \file
/// The legacy encoding of exceptions. There a call does not name its pad: an
/// exception goes to the nearest `try` whose body it comes from. But nesting
/// follows dominance, so a `try` may also hold calls that unwind elsewhere.
///
/// A pad's `try` stands where its `block` would, and the pad's subtree is the
/// code of its `catch`. Two steps then deal with the calls that do not belong:
///
///  - shortenTries() runs before anything is written. It ends each `try` early,
///    by moving the nodes that come after its pad behind its `end`. That saves
///    most wrappers, and keeps a row of handlers from nesting ever deeper.
///  - addDelegates() wraps each run that is still under the wrong `try` in one
///    of its own, which ends in `delegate`. That passes the exception on as if
///    it came from the body of the construct that it names.
///
/// The invariant is that a pad's `try` holds every call that unwinds to the
/// pad, so the right construct is always among those that a `delegate` can
/// name.
///
/// Here f and h unwind to the pad, and g and k to the caller:
///
///   try                    the pad's
///     call f
///     try
///       call g
///     delegate 1           past the pad's `try`, to the caller
///     call h
///   catch_all
///     ...
///   end
///   call k                 moved out, so it needs no wrapper

#include "Control/Exceptions/Exceptions.h"
#include "Control/Exceptions/Runs.h"
#include "Support/DisjointSets.h"

using namespace llvm;
using namespace llvm::StackVM;

using Step = StructureStep;

/// Goes through the nodes in order. When it comes to a pad, all that unwinds
/// there has been placed, so the pad seals the lists that then lie in its
/// `try`. Later nodes that were meant for those go on the list that the pad is
/// on, after it. All that they lead to is later still, and so moves as well.
/// Loops are contiguous in the order, so this never takes a node out of one.
void StackVM::shortenTries(Nesting &Plan, const FlowGraph &Graph,
                           const Handlers &Exceptions) {
  unsigned NumLists = 2 * Graph.size();
  // A list's leader is the list that takes its nodes from now on.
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
    // No other pad may seal the lists of a `catch_all`, since a `rethrow` has
    // to stay inside it.
    if (!Exceptions.isRethrown(N))
      Inside[Info.Home].push_back(Nesting::outerList(N));
  }
}

namespace {

/// Wraps runs in `try` and `delegate`, and tracks which pad is nearest.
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

  /// The pads that take exceptions from the current step, innermost last. None
  /// stands for the caller.
  Table<unsigned> Nearest = {None};
  /// For each open `try` of a pad: the step that ends its wrapper, if any.
  Table<std::optional<Step>> Closers;
};

} // namespace

void Delegator::append(Step S) {
  if (S.Action == Step::Try) {
    // A `catch` lets other tags pass, through any `catch` for the same tag too.
    // If they would not then reach the pad that is next in line, the whole
    // `try` gets a wrapper that sends them there.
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
  // A `try` does not catch what its own handler throws.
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
