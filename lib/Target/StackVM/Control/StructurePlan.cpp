/// \file
/// Follows Norman Ramsey's "Beyond Relooper" (ICFP 2022). Each node is written
/// inside the code of its immediate dominator: in an arm of its branch if that
/// is the only way there, and otherwise as a follower, after the `end` of a
/// `block`.
///
/// Unlike in the paper, what leaves a loop follows the loop's `end`; a jump to
/// what comes next is left out, and so is a `block` that nothing branches to.

#include "Control/StructurePlan.h"
#include "Support/Dominance.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace llvm::StackVM;

using Step = StructureStep;

/// A larger arm is not nested in an `if` just to save a byte.
constexpr unsigned SmallArm = 16;

namespace {

class Structurer {
public:
  Structurer(const FlowGraph &Graph, ArrayRef<NodeShape> Shapes);

  Table<Step> run();

private:
  struct Node {
    bool IsHeader = false, IsArm = false;
    /// How many nodes it dominates.
    unsigned Size = 1;
    /// The constructs that a forward and a backward branch to it name.
    unsigned Label = None, LoopLabel = None;
    /// How many jumps to it have been written or left out.
    unsigned Arrivals = 0;
  };

  /// What remains to be written, which would otherwise be a recursion.
  struct Task {
    enum Kind : uint8_t { Subtree, SecondArm, CloseBlock, CloseLoop, CloseIf };
    Kind Action;
    unsigned N = None;
    /// Where control goes if the code runs off its end, or None.
    unsigned Next = None;
    /// For the two that end an `if`: Next's state when that began.
    unsigned OldLabel = None, OldArrivals = 0;
  };

  void placeNodes();
  unsigned resolve(unsigned N) const {
    return Shapes[N].IsEmpty && Shapes[N].End == NodeShape::Return ? Exit : N;
  }
  bool isBackEdge(unsigned From, unsigned To) const {
    return To != Exit && Graph.isRetreating(From, To);
  }
  unsigned open(Step::Kind Kind);
  unsigned labelOf(unsigned From, unsigned To);
  unsigned openFollowers(ArrayRef<unsigned> List, unsigned Next);
  void openIf(bool Negate, unsigned Arm, Task Rest);
  void jump(unsigned From, unsigned To, unsigned Next);
  void branch(unsigned N, unsigned Next);
  void writeSubtree(unsigned N, unsigned Next);
  void perform(Task T);
  Table<Step> resolveDepths() const;

  const FlowGraph &Graph;
  ArrayRef<NodeShape> Shapes;
  /// Stands for the function's end.
  unsigned Exit;
  Table<Node> Nodes;
  /// By rank. The list 2N follows N inside its loop, and 2N + 1 after the loop.
  Lists Followers;
  Table<Task> Tasks;
  /// Until resolveDepths(), these name a construct by a number of its own.
  Table<Step> Steps;
  /// By construct: whether it is written. Construct 0 is the function's body.
  Table<bool> IsNeeded = {true};
};

} // namespace

Structurer::Structurer(const FlowGraph &Graph, ArrayRef<NodeShape> Shapes)
    : Graph(Graph), Shapes(Shapes), Exit(Graph.size()), Nodes(Exit + 1) {
  Nodes[Exit].Label = 0;
  placeNodes();
}

void Structurer::placeNodes() {
  Tree Dominators = findDominators(Graph);
  LoopNest Loops(Graph, Dominators);
  ArrayRef<unsigned> Order = Graph.reversePostOrder();
  Table<unsigned> Homes(Order.size(), None);
  for (unsigned N : reverse(Order.drop_front())) {
    if (resolve(N) == Exit)
      continue;
    unsigned Parent = Dominators.parent(N);
    Node &Info = Nodes[N];
    Nodes[Parent].Size += Info.Size;
    Info.IsHeader = Loops.isHeader(N);
    Info.IsArm = Shapes[Parent].End != NodeShape::Table &&
                 count_if(Graph.predecessors(N), [&](unsigned From) {
                   return !Graph.isRetreating(From, N);
                 }) == 1;

    // A small way out of a loop is shorter where it is.
    unsigned Depth = Loops.depth(N) - Info.IsHeader, Home = 2 * Parent;
    bool IsSmall =
        Info.IsArm && Info.Size == 1 && !Info.IsHeader && !Shapes[N].IsHeavy;
    if (Depth < Loops.depth(Parent) && !IsSmall) {
      Home =
          2 * Loops.nesting().ancestorAt(Loops.loopOf(Parent), Depth + 1) + 1;
      Info.IsArm = false;
    }
    if (!Info.IsArm)
      Homes[Graph.rank(N)] = Home;
  }
  Followers = Lists::groupBy(Homes, 2 * Graph.size());
}

unsigned Structurer::open(Step::Kind Kind) {
  unsigned Construct = IsNeeded.size();
  IsNeeded.push_back(Kind != Step::Block);
  Steps.push_back({Kind, Construct});
  return Construct;
}

unsigned Structurer::labelOf(unsigned From, unsigned To) {
  if (isBackEdge(From, To))
    return Nodes[To].LoopLabel;
  ++Nodes[To].Arrivals;
  IsNeeded[Nodes[To].Label] = true;
  return Nodes[To].Label;
}

/// Opens a block for each follower, and returns what then comes next.
unsigned Structurer::openFollowers(ArrayRef<unsigned> List, unsigned Next) {
  for (unsigned Rank : reverse(List)) {
    unsigned N = Graph.reversePostOrder()[Rank];
    Nodes[N].Label = open(Step::Block);
    Tasks.push_back({Task::Subtree, N, Next});
    Tasks.push_back({Task::CloseBlock, N});
    Next = N;
  }
  return Next;
}

/// Opens an `if` whose first \p Arm runs on into Rest.Next.
void Structurer::openIf(bool Negate, unsigned Arm, Task Rest) {
  if (Negate)
    Steps.push_back({Step::Negate});
  unsigned Construct = open(Step::If);
  // Its `end` leads to Next, so branches there need no block of their own.
  if (Rest.Next != None) {
    Rest.OldLabel = std::exchange(Nodes[Rest.Next].Label, Construct);
    Rest.OldArrivals = Nodes[Rest.Next].Arrivals;
  }
  Tasks.push_back(Rest);
  Tasks.push_back({Task::Subtree, Arm, Rest.Next});
}

void Structurer::jump(unsigned From, unsigned To, unsigned Next) {
  if (isBackEdge(From, To))
    Steps.push_back({Step::Br, labelOf(From, To)});
  else if (Nodes[To].IsArm)
    Tasks.push_back({Task::Subtree, To, Next});
  else if (To == Next)
    ++Nodes[To].Arrivals;
  else if (To == Exit)
    Steps.push_back({Step::Return});
  else
    Steps.push_back({Step::Br, labelOf(From, To)});
}

void Structurer::branch(unsigned N, unsigned Next) {
  const NodeShape &Shape = Shapes[N];
  unsigned Taken = resolve(Shape.Taken), Other = resolve(Shape.NotTaken);
  auto IsArm = [&](unsigned To) {
    return Nodes[To].IsArm && !isBackEdge(N, To);
  };

  if (IsArm(Taken) && IsArm(Other)) {
    // The first arm needs no `else` after it if it cannot run on into Next.
    auto Cost = [&](unsigned Arm, unsigned Second) {
      bool IsDeadEnd = Next == None || Shapes[Arm].End == NodeShape::Leave;
      bool IsLarge = Nodes[Arm].Size > std::max(SmallArm, Nodes[Second].Size);
      return std::pair(!IsDeadEnd + 3 * IsLarge +
                           (Arm == Other ? Shape.NegationCost : 0),
                       Nodes[Arm].Size);
    };
    bool Negate = Cost(Other, Taken) < Cost(Taken, Other);
    return openIf(Negate, Negate ? Other : Taken,
                  {Task::SecondArm, Negate ? Taken : Other, Next});
  }

  // Arrange that Taken is the one to branch to.
  bool Negate = IsArm(Taken) || (!IsArm(Other) && Other != Next &&
                                 (Taken == Next || Shape.NegationCost < 0));
  if (Negate)
    std::swap(Taken, Other);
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
  Next = openFollowers(Followers[2 * N + 1], Next);
  if (Nodes[N].IsHeader) {
    Nodes[N].LoopLabel = open(Step::Loop);
    Tasks.push_back({Task::CloseLoop});
  }
  Next = openFollowers(Followers[2 * N], Next);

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
    return;
  }
}

void Structurer::perform(Task T) {
  switch (T.Action) {
  case Task::Subtree:
    return writeSubtree(T.N, T.Next);
  case Task::CloseBlock:
    if (IsNeeded[Nodes[T.N].Label])
      Steps.push_back({Step::EndBlock});
    return;
  case Task::CloseLoop:
    return Steps.push_back({Step::EndLoop});
  case Task::SecondArm:
    if (T.Next != None && Nodes[T.Next].Arrivals != T.OldArrivals) {
      Steps.push_back({Step::Else});
      Tasks.push_back({Task::CloseIf, None, T.Next, T.OldLabel});
      return Tasks.push_back({Task::Subtree, T.N, T.Next});
    }
    Tasks.push_back({Task::Subtree, T.N, T.Next});
    [[fallthrough]];
  case Task::CloseIf:
    if (T.Next != None)
      Nodes[T.Next].Label = T.OldLabel;
    return Steps.push_back({Step::EndIf});
  }
}

Table<Step> Structurer::resolveDepths() const {
  Table<Step> Result;
  Table<unsigned> Level(IsNeeded.size());
  unsigned Depth = 0;
  for (Step S : Steps) {
    switch (S.Action) {
    case Step::Block:
    case Step::Loop:
    case Step::If:
      if (!IsNeeded[S.Operand])
        continue;
      Level[S.Operand] = ++Depth;
      break;
    case Step::EndBlock:
    case Step::EndLoop:
    case Step::EndIf:
      --Depth;
      break;
    case Step::Br:
    case Step::BrIf:
    case Step::TableTarget:
      S.Operand = Depth - Level[S.Operand];
      break;
    default:
      break;
    }
    Result.push_back(S);
  }
  return Result;
}

Table<Step> Structurer::run() {
  bool CanRunOffEnd = any_of(Shapes, [](const NodeShape &Shape) {
    return Shape.End == NodeShape::Return;
  });
  Tasks.push_back({Task::Subtree, 0, CanRunOffEnd ? Exit : None});
  while (!Tasks.empty())
    perform(Tasks.pop_back_val());
  return resolveDepths();
}

Table<Step> StackVM::planStructure(const FlowGraph &Graph,
                                   ArrayRef<NodeShape> Shapes) {
  return Structurer(Graph, Shapes).run();
}
