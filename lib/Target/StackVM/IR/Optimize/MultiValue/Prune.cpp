/// \file
/// Closes the channels that only ever carry one constant or nothing defined,
/// and those whose values nobody reads. A channel is taken to be idle until
/// shown otherwise, so one that only feeds itself through recursion goes too.

#include "IR/Optimize/MultiValue/Boundary.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::StackVM;
using namespace llvm::StackVM::MultiValue;

namespace {

/// Channels and the instructions between them. A channel is one node with all
/// its ends, and has the number of its place in the list.
template <typename Fact> class Graph {
public:
  struct Node {
    Fact Known = {};
    /// The nodes that learn from this one.
    SmallVector<unsigned, 2> Listeners;
  };

  explicit Graph(const std::deque<Channel> &All) : Nodes(All.size()) {
    for (auto [N, C] : enumerate(All))
      for (auto [At, End] :
           concat<const std::pair<Value *, Instruction *>>(C.Inlets, C.Outlets))
        Numbers[End] = N;
  }

  bool contains(const Value *V) const { return Numbers.contains(V); }

  /// Has \p Listener learn from \p I, which gets a node if it has none.
  void listen(unsigned Listener, Instruction *I) {
    auto [Entry, IsNew] = Numbers.try_emplace(I, Nodes.size());
    if (IsNew) {
      Added.emplace_back(I, Nodes.size());
      Nodes.emplace_back();
    }
    Nodes[Entry->second].Listeners.push_back(Listener);
  }

  /// Calls \p Visit on each instruction that has got a node or gets one now.
  void explore(function_ref<void(Instruction &, unsigned)> Visit) {
    for (size_t I = 0; I != Added.size(); ++I)
      Visit(*Added[I].first, Added[I].second);
  }

  /// Spreads the facts. \p Learn returns whether its first argument changed.
  void solve(function_ref<bool(Fact &, const Fact &)> Learn) {
    auto Work = to_vector(seq<unsigned>(Nodes.size()));
    while (!Work.empty()) {
      const Node &From = Nodes[Work.pop_back_val()];
      for (unsigned To : From.Listeners)
        if (Learn(Nodes[To].Known, From.Known))
          Work.push_back(To);
    }
  }

  Fact &operator[](unsigned N) { return Nodes[N].Known; }

private:
  std::vector<Node> Nodes;
  DenseMap<const Value *, unsigned> Numbers;
  SmallVector<std::pair<Instruction *, unsigned>> Added;
};

/// What a node may hold.
struct Contents {
  /// The one constant, or null if nothing defined has been seen.
  Constant *Only = nullptr;
  bool Varies = false;
  bool MayBeConstant = true;
};

} // namespace

static bool merge(Contents &Into, const Contents &From) {
  if (Into.Varies || (!From.Varies && (!From.Only || From.Only == Into.Only)))
    return false;
  Into.Varies = From.Varies || Into.Only || !Into.MayBeConstant;
  Into.Only = From.Only;
  return true;
}

static void close(Channel &C, Value *Replacement, GlueBuilder &B) {
  for (Instruction *Outlet : make_second_range(C.Outlets)) {
    Outlet->replaceAllUsesWith(Replacement);
    Outlet->eraseFromParent();
  }
  for (Instruction *Inlet : make_second_range(C.Inlets)) {
    B.Glue.emplace_back(Inlet->getOperand(0));
    Inlet->eraseFromParent();
  }
  C.Inlets.clear();
  C.Outlets.clear();
  C.IsClosed = true;
}

static void closeConstantChannels(Boundaries &All) {
  Graph<Contents> G(All.AllChannels);
  auto Feed = [&](unsigned N, Value *V) {
    if (isa<PHINode>(V) || G.contains(V))
      G.listen(N, cast<Instruction>(V));
    else if (!isa<UndefValue>(V))
      merge(G[N], {dyn_cast<ConstantData>(V), !isa<ConstantData>(V)});
  };
  for (auto [N, C] : enumerate(All.AllChannels)) {
    G[N].MayBeConstant = C.MayBeConstant;
    for (Instruction *Inlet : make_second_range(C.Inlets))
      Feed(N, Inlet->getOperand(0));
  }
  G.explore([&](Instruction &Phi, unsigned N) {
    for (Value *Input : Phi.operands())
      Feed(N, Input);
  });
  G.solve(merge);

  for (auto [N, C] : enumerate(All.AllChannels))
    if (!G[N].Varies)
      close(C, G[N].Only ? G[N].Only : UndefValue::get(C.Ty), All.Builder);
}

/// Whether \p I can go if nothing uses it. Calls stay: the plan lists them.
static bool isRemovable(const Instruction &I) {
  return (!isa<CallBase>(I) || isa<IntrinsicInst>(I)) &&
         wouldInstructionBeTriviallyDead(&I);
}

static void closeUnreadChannels(Boundaries &All) {
  Graph<bool> IsRead(All.AllChannels);
  auto AskUsers = [&](Instruction &I, unsigned N) {
    if (IsRead[N] || !all_of(I.users(), [](User *U) {
          return isRemovable(*cast<Instruction>(U));
        }))
      IsRead[N] = true;
    else
      for (User *U : I.users())
        IsRead.listen(N, cast<Instruction>(U));
  };
  for (auto [N, C] : enumerate(All.AllChannels))
    for (Instruction *Outlet : make_second_range(C.Outlets))
      AskUsers(*Outlet, N);
  IsRead.explore(AskUsers);
  IsRead.solve([](bool &Into, const bool &From) {
    return From && !std::exchange(Into, true);
  });

  IsRead.explore([&](Instruction &I, unsigned N) {
    if (IsRead[N])
      return;
    append_range(All.Builder.Glue, I.operand_values());
    I.replaceAllUsesWith(PoisonValue::get(I.getType()));
    I.eraseFromParent();
  });
  for (auto [N, C] : enumerate(All.AllChannels))
    if (!IsRead[N])
      close(C, PoisonValue::get(C.Ty), All.Builder);
}

/// Folds what took values apart and put them together again.
static void simplifyGlue(GlueBuilder &B) {
  for (Value *V : B.Glue) {
    auto *I = dyn_cast_or_null<Instruction>(V);
    if (auto *Store = dyn_cast_or_null<StoreInst>(I)) {
      if (isa<UndefValue>(Store->getValueOperand()))
        Store->eraseFromParent();
    } else if (isa_and_nonnull<CastInst, BinaryOperator, ExtractValueInst>(I)) {
      if (Value *Simpler = simplifyInstruction(I, I->getDataLayout())) {
        I->replaceAllUsesWith(Simpler);
        I->eraseFromParent();
      }
    }
  }
}

void MultiValue::closeIdleChannels(Boundaries &All) {
  simplifyGlue(All.Builder);
  closeConstantChannels(All);
  simplifyGlue(All.Builder);
  closeUnreadChannels(All);
}
