/// \file
/// Writes a reducible graph as nested constructs.
///
/// WebAssembly has no goto. A branch can only go to the `end` of a construct
/// around it, or to the start of a `loop` around it. So the nodes of a graph
/// must be put in an order, and wrapped in constructs, such that each edge is
/// one of those branches or needs none.
///
/// The method is that of Norman Ramsey's "Beyond Relooper" (ICFP 2022).
/// Nesting.h has made each node an arm of the only branch to it, or a follower
/// of a node that dominates it. The subtree of a node is then written as:
///
///  1. a `block` for each follower that comes after its loop, the last
///     outermost;
///  2. a `loop`, if the node heads one;
///  3. a `block` for each other follower, likewise;
///  4. the node's code and its ending, with the subtrees of its arms in place;
///  5. the `end` of each construct, and after that of a `block` the subtree of
///     its follower.
///
/// The invariant is that while a subtree is written, each node that it can
/// leave for has a label: an open construct that a branch can name to get
/// there. Control that runs off the subtree's end arrives at the node Next.
///
/// Unlike in the paper, a jump to Next is left out, the `end` of an `if` serves
/// as a label, and a `block` that no branch names is dropped. Since that
/// changes depths, steps name constructs by number until the very end.
///
/// Here B is an arm of A, and C and D are A's followers. C needs no `block`:
///
///                        block
///   A -> B, C              A
///   B -> C, D              if
///   C -> D        =>         B
///                            br_if 1        to D
///                          end
///                          C
///                        end
///                        D
///
/// A pad is always a follower. In the legacy encoding its construct is a `try`.
/// The files in Exceptions/ then see that each exception reaches its pad.

#include "Control/StructurePlan.h"
#include "Control/Exceptions/Exceptions.h"
#include "Control/Nesting.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace llvm::StackVM;

using Step = StructureStep;

/// A larger arm is not nested in an `if` just to save a byte.
constexpr unsigned SmallArm = 16;

namespace {

class Structurer {
public:
  Structurer(const FlowGraph &Graph, ArrayRef<NodeShape> Shapes,
             const Handlers &Exceptions);

  Table<Step> run();

private:
  struct Node {
    /// The constructs that a forward and a backward branch to it name.
    unsigned Label = None, LoopLabel = None;
    /// How many jumps to it have been written or left out. If an arm leaves
    /// this unchanged, control cannot come out of that arm at this node.
    unsigned Arrivals = 0;
  };

  /// What remains to be written. A recursion would overflow the stack on deeply
  /// nested input. The task that is pushed last is done first.
  struct Task {
    enum Kind : uint8_t {
      Subtree,
      SecondArm,
      CloseBlock,
      CloseLoop,
      CloseIf,
      OpenCatch,
      CloseTry
    };
    Kind Action;
    unsigned N = None;
    /// Where control goes if the code runs off its end, or None.
    unsigned Next = None;
    /// For those that end an `if` or a `try`: Next's state when that began.
    unsigned OldLabel = None, OldArrivals = 0;
  };

  /// All nodes that only return count as one, the function's end.
  unsigned resolve(unsigned N) const { return Shapes[N].isExit() ? Exit : N; }
  bool isArm(unsigned N) const { return N != Exit && Places.Nodes[N].IsArm; }
  unsigned sizeOf(unsigned N) const { return Places.Nodes[N].Size; }
  bool isBackEdge(unsigned From, unsigned To) const {
    return To != Exit && Graph.isRetreating(From, To);
  }
  unsigned open(Step::Kind Kind, unsigned Pad = None);
  void closeLater(Task Close, unsigned Construct);
  unsigned labelOf(unsigned From, unsigned To);
  unsigned openFollowers(unsigned List, unsigned Next);
  void openIf(bool Negate, unsigned Arm, Task Rest);
  void jump(unsigned From, unsigned To, unsigned Next);
  void branch(unsigned N, unsigned Next);
  void writeSubtree(unsigned N, unsigned Next);
  void perform(Task T);
  void resolveDepths();

  const FlowGraph &Graph;
  ArrayRef<NodeShape> Shapes;
  const Handlers &Exceptions;
  Nesting Places;
  /// Stands for the function's end.
  unsigned Exit;
  Table<Node> Nodes;
  Table<Task> Tasks;
  /// Until resolveDepths(), these name a construct by a number of its own.
  Table<Step> Steps;
  /// By construct: whether it is written. Construct 0 is the function's body.
  Table<bool> IsNeeded = {true};
};

} // namespace

Structurer::Structurer(const FlowGraph &Graph, ArrayRef<NodeShape> Shapes,
                       const Handlers &Exceptions)
    : Graph(Graph), Shapes(Shapes), Exceptions(Exceptions),
      Places(findNesting(Graph, Shapes, Exceptions)), Exit(Graph.size()),
      Nodes(Exit + 1) {
  Nodes[Exit].Label = 0;
}

/// Opens a construct, and returns its number. A plain `block` is only kept if
/// labelOf() comes to name it.
unsigned Structurer::open(Step::Kind Kind, unsigned Pad) {
  unsigned Construct = IsNeeded.size();
  IsNeeded.push_back(Kind != Step::Block || Pad != None);
  Steps.push_back({Kind, Construct, Pad});
  return Construct;
}

/// The `end` of \p Construct leads to Close.Next, so until then branches there
/// need no block of their own.
void Structurer::closeLater(Task Close, unsigned Construct) {
  if (Close.Next != None) {
    Close.OldLabel = std::exchange(Nodes[Close.Next].Label, Construct);
    Close.OldArrivals = Nodes[Close.Next].Arrivals;
  }
  Tasks.push_back(Close);
}

/// The construct that a branch on this edge names. The caller writes that
/// branch, so the construct is now needed.
unsigned Structurer::labelOf(unsigned From, unsigned To) {
  if (isBackEdge(From, To))
    return Nodes[To].LoopLabel;
  ++Nodes[To].Arrivals;
  IsNeeded[Nodes[To].Label] = true;
  return Nodes[To].Label;
}

/// Opens a construct for each follower on \p List, and schedules its `end` and
/// the follower's subtree. Returns where control goes if it runs off the code
/// inside them all.
unsigned Structurer::openFollowers(unsigned List, unsigned Next) {
  for (unsigned Place : reverse(Places.Followers[List])) {
    unsigned N = Places.Order[Place], Pad = Exceptions.isPad(N) ? N : None;
    if (Pad != None && Exceptions.IsLegacy) {
      // Like the arms of an `if`, the body and the catch both run on into Next.
      Nodes[N].Label = open(Step::Try, Pad);
      closeLater({Task::CloseTry, N, Next}, Nodes[N].Label);
      Tasks.push_back({Task::Subtree, N, Next});
      Tasks.push_back({Task::OpenCatch, N});
      continue;
    }
    Nodes[N].Label = open(Step::Block, Pad);
    Tasks.push_back({Task::Subtree, N, Next});
    Tasks.push_back({Task::CloseBlock, N});
    // Only an exception may enter a pad, so no code may run on into one.
    Next = Pad == None ? N : None;
  }
  return Next;
}

/// Opens an `if` whose first \p Arm runs on into Rest.Next.
void Structurer::openIf(bool Negate, unsigned Arm, Task Rest) {
  if (Negate)
    Steps.push_back({Step::Negate});
  closeLater(Rest, open(Step::If));
  Tasks.push_back({Task::Subtree, Arm, Rest.Next});
}

/// Goes on to \p To without a condition, in the cheapest way that there is.
void Structurer::jump(unsigned From, unsigned To, unsigned Next) {
  if (isBackEdge(From, To))
    Steps.push_back({Step::Br, labelOf(From, To)});
  else if (isArm(To))
    Tasks.push_back({Task::Subtree, To, Next});
  else if (To == Next)
    ++Nodes[To].Arrivals;
  else if (To == Exit)
    Steps.push_back({Step::Return});
  else
    Steps.push_back({Step::Br, labelOf(From, To)});
}

/// Writes the two-way ending of \p N: an `if` if both targets are arms or if
/// that saves a `block`, and otherwise a `br_if` and a jump.
void Structurer::branch(unsigned N, unsigned Next) {
  const NodeShape &Shape = Shapes[N];
  unsigned Taken = resolve(Shape.Taken), Other = resolve(Shape.NotTaken);
  auto IsArm = [&](unsigned To) { return isArm(To) && !isBackEdge(N, To); };

  if (IsArm(Taken) && IsArm(Other)) {
    // The cost of putting Arm first, roughly in bytes. It needs no `else` after
    // it if it cannot run on into Next. At a tie the smaller arm is nested.
    auto Cost = [&](unsigned Arm, unsigned Second) {
      bool IsDeadEnd = Next == None || Shapes[Arm].End == NodeShape::Leave;
      bool IsLarge = sizeOf(Arm) > std::max(SmallArm, sizeOf(Second));
      return std::pair(!IsDeadEnd + 3 * IsLarge +
                           (Arm == Other ? Shape.NegationCost : 0),
                       sizeOf(Arm));
    };
    bool Negate = Cost(Other, Taken) < Cost(Taken, Other);
    return openIf(Negate, Negate ? Other : Taken,
                  {Task::SecondArm, Negate ? Taken : Other, Next});
  }

  // Arrange that Taken is the one to branch to. An arm or Next is better
  // reached by going on, and where neither is, negating may remove an `eqz`.
  bool Negate = IsArm(Taken) || (!IsArm(Other) && Other != Next &&
                                 (Taken == Next || Shape.NegationCost < 0));
  if (Negate)
    std::swap(Taken, Other);
  // An `if` around the arm does the work of both the `br_if` and Next's
  // `block`, unless another branch needs that block anyway.
  if (IsArm(Other) && Taken == Next && !IsNeeded[Nodes[Next].Label]) {
    ++Nodes[Next].Arrivals;
    return openIf(!Negate, Other, {Task::CloseIf, None, Next});
  }
  if (Negate)
    Steps.push_back({Step::Negate});
  Steps.push_back({Step::BrIf, labelOf(N, Taken)});
  jump(N, Other, Next);
}

void Structurer::writeSubtree(unsigned N, unsigned Next) {
  Next = openFollowers(Nesting::outerList(N), Next);
  if (Places.Nodes[N].IsHeader) {
    Nodes[N].LoopLabel = open(Step::Loop);
    Tasks.push_back({Task::CloseLoop});
  }
  Next = openFollowers(Nesting::innerList(N), Next);

  Steps.push_back({Step::Code, N});
  switch (Shapes[N].End) {
  case NodeShape::Jump:
    return jump(N, resolve(Shapes[N].Taken), Next);
  case NodeShape::Branch:
    return branch(N, Next);
  case NodeShape::Table:
    for (unsigned To : Graph.successors(N))
      Steps.push_back({Step::TableTarget, labelOf(N, resolve(To))});
    return;
  case NodeShape::Return:
    return jump(N, Exit, Next);
  case NodeShape::Leave:
    if (Exceptions.IsLegacy && Exceptions.Nodes[N].Rethrown != None)
      Steps.push_back(
          {Step::Rethrow, Nodes[Exceptions.Nodes[N].Rethrown].Label});
    return;
  }
}

void Structurer::perform(Task T) {
  switch (T.Action) {
  case Task::Subtree:
    return writeSubtree(T.N, T.Next);
  case Task::CloseBlock:
    if (IsNeeded[Nodes[T.N].Label])
      Steps.push_back(
          {Step::EndBlock, None, Exceptions.isPad(T.N) ? T.N : None});
    return;
  case Task::CloseLoop:
    return Steps.push_back({Step::EndLoop});
  case Task::OpenCatch:
    return Steps.push_back({Step::Catch});
  case Task::SecondArm:
    // If the first arm never got to Next, the second can simply follow the
    // `end`, which saves the `else` and a level of nesting.
    if (T.Next != None && Nodes[T.Next].Arrivals != T.OldArrivals) {
      Steps.push_back({Step::Else});
      Tasks.push_back({Task::CloseIf, None, T.Next, T.OldLabel});
      return Tasks.push_back({Task::Subtree, T.N, T.Next});
    }
    Tasks.push_back({Task::Subtree, T.N, T.Next});
    [[fallthrough]];
  case Task::CloseIf:
  case Task::CloseTry:
    if (T.Next != None)
      Nodes[T.Next].Label = T.OldLabel;
    return Steps.push_back(
        {T.Action == Task::CloseTry ? Step::EndTry : Step::EndIf});
  }
}

/// Turns the number of each construct that a step names into its depth from
/// there. A `delegate` counts from outside the `try` that it closes.
void Structurer::resolveDepths() {
  Table<unsigned> Level(IsNeeded.size());
  unsigned Depth = 0;
  for (Step &S : Steps) {
    Depth += S.opens() - S.closes();
    if (S.opens() && S.Operand != None)
      Level[S.Operand] = Depth;
    else if (S.namesConstruct())
      S.Operand = Depth - Level[S.Operand];
  }
}

Table<Step> Structurer::run() {
  // Running into the function's `end` stands in only for a return of nothing.
  bool CanRunOffEnd = any_of(Shapes, [](const NodeShape &Shape) {
    return Shape.End == NodeShape::Return;
  });
  Tasks.push_back({Task::Subtree, 0, CanRunOffEnd ? Exit : None});
  while (!Tasks.empty())
    perform(Tasks.pop_back_val());
  erase_if(Steps, [&](Step S) { return S.opens() && !IsNeeded[S.Operand]; });
  if (!Exceptions.empty())
    Steps = Exceptions.IsLegacy ? addDelegates(Steps, Exceptions)
                                : addTryTables(Steps, Exceptions);
  resolveDepths();
  return std::move(Steps);
}

Table<Step> StackVM::planStructure(const FlowGraph &Graph,
                                   ArrayRef<NodeShape> Shapes,
                                   const Handlers &Exceptions) {
  return Structurer(Graph, Shapes, Exceptions).run();
}
