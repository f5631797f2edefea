/// \file
/// Lets blocks that end alike share that code. Inlining leaves many of them.
///
/// Expects stack code with numbered locals, in which equal statements are equal
/// instructions, and leaves it so. A statement ends where the stack is empty. A
/// tail is a statement and the tail after it, down to a block's terminators.
/// Equal tails get one number, so each block finds the longest that another has
/// too in one walk from its end. Successors come first: if two turn out to be
/// one, the branches to them may be equal as well.
///
///   bb.1: CALL @f; CALL @h; JUMP %bb.3         bb.1: CALL @f; JUMP %bb.4
///   bb.2: CALL @g; CALL @h; JUMP %bb.3   =>    bb.2: CALL @g; JUMP %bb.4
///                                              bb.4: CALL @h; JUMP %bb.3

#include "Control/Control.h"
#include "Machine/Blocks.h"
#include "Machine/Function.h"
#include "Machine/InstrInfo.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace llvm::StackVM;

using Point = MachineBasicBlock::iterator;

/// The shortest tails that are shared. That may take a `block` and a `br`, and
/// one that branches may cost its predecessors their `if`.
constexpr unsigned MinBytes = 7, MinBranchingBytes = 10;

namespace {

/// Instructions that begin and end with an empty stack.
struct Statement {
  MachineInstr *First = nullptr;
  /// Debug instructions do not count, and the size is a rough one.
  unsigned Length = 0, Bytes = 0;
  uint64_t Hash = 0;
};

} // namespace

static auto codeFrom(MachineInstr &First) {
  return instructionsWithoutDebug(Point(First), First.getParent()->end());
}

static uint64_t quickHash(const MachineOperand &Operand) {
  if (Operand.isImm())
    return Operand.getImm();
  if (Operand.isMBB())
    return Operand.getMBB()->getNumber();
  return hash_value(Operand);
}

/// The statement that ends right before \p End, if there is one.
static std::optional<Statement> statementBefore(MachineBasicBlock &MBB,
                                                Point End) {
  Statement S;
  auto Mix = [&](uint64_t Word) {
    S.Hash = (S.Hash ^ Word) * 0x9e3779b97f4a7c15;
  };
  unsigned Wanted = 0;
  for (MachineInstr &MI : reverse(make_range(MBB.begin(), End))) {
    if (MI.isDebugInstr())
      continue;
    S.First = &MI;
    ++S.Length;
    ++S.Bytes;
    Mix(MI.getOpcode());
    for (const MachineOperand &Operand : MI.operands())
      if (Operand.isReg()) {
        Wanted += Operand.isDef() ? -1 : 1;
      } else {
        Mix(quickHash(Operand));
        S.Bytes += Operand.isImm() || Operand.isMBB() ? 1 : 2;
      }
    if (Wanted == 0)
      return S;
  }
  return std::nullopt;
}

/// Compares all but the names of the stack values.
static bool isSame(const MachineInstr &A, const MachineInstr &B) {
  const MachineRegisterInfo &MRI = A.getMF()->getRegInfo();
  return A.getOpcode() == B.getOpcode() &&
         A.getNumOperands() == B.getNumOperands() &&
         all_of(zip(A.operands(), B.operands()), [&](auto Pair) {
           auto &[X, Y] = Pair;
           if (!X.isReg() || !Y.isReg())
             return X.isIdenticalTo(Y);
           return X.isDef() == Y.isDef() &&
                  MRI.getRegClass(X.getReg()) == MRI.getRegClass(Y.getReg());
         });
}

static bool isSame(const Statement &A, const Statement &B) {
  return A.Length == B.Length &&
         all_of(zip(seq(A.Length), codeFrom(*A.First), codeFrom(*B.First)),
                [](auto Step) {
                  return isSame(std::get<1>(Step), std::get<2>(Step));
                });
}

namespace {

class TailMerger {
public:
  explicit TailMerger(MachineFunction &MF) : MF(MF), Numbers(2 * MF.size()) {}

  void run();

private:
  struct KnownTail {
    /// In the first block that had it.
    Statement Start;
    /// Only then has that block's next longer tail been numbered.
    bool IsShared = false;
  };

  std::pair<unsigned, bool> number(const Statement &S, unsigned Rest);
  bool isAllowed();
  MachineBasicBlock &blockFrom(MachineInstr &First);
  void merge(MachineInstr &Dropped, MachineInstr &Kept);
  void visit(MachineBasicBlock &MBB);

  MachineFunction &MF;
  Table<KnownTail> Tails;
  /// By the hash of that statement and the number of the tail after it.
  DenseMap<std::pair<uint64_t, unsigned>, unsigned> Numbers;
  /// The blocks of which only a jump is left.
  DenseMap<MachineBasicBlock *, MachineBasicBlock *> Emptied;
  std::optional<bool> IsAllowed;
};

} // namespace

/// Whether no call of the function is `nomerge`. MIR has a flag for that, but
/// its text cannot hold it.
bool TailMerger::isAllowed() {
  if (!IsAllowed)
    IsAllowed =
        none_of(instructions(MF.getFunction()), [](const Instruction &I) {
          const auto *Call = dyn_cast<CallBase>(&I);
          return Call && Call->cannotMerge();
        });
  return *IsAllowed;
}

/// Splits the block of \p First, unless that is its first instruction.
MachineBasicBlock &TailMerger::blockFrom(MachineInstr &First) {
  MachineBasicBlock &Head = *First.getParent();
  if (Head.getFirstNonDebugInstr() == First && !Head.isEntryBlock())
    return Head;
  MachineBasicBlock &Tail = appendBlock(MF);
  Tail.splice(Tail.end(), &Head, First, Head.end());
  Tail.transferSuccessors(&Head);
  appendJump(Head, Tail);
  return Tail;
}

/// Replaces the tail from \p Dropped on with a jump to its like at \p Kept.
void TailMerger::merge(MachineInstr &Dropped, MachineInstr &Kept) {
  MachineBasicBlock &MBB = *Dropped.getParent(), &Tail = blockFrom(Kept);
  // The code now stands for two places in the source, each with its variables.
  for (MachineInstr &MI : make_early_inc_range(Tail))
    if (MI.isDebugInstr())
      MI.eraseFromParent();
  Point Like = Tail.begin();
  for (const MachineInstr &MI : codeFrom(Dropped)) {
    while (!isSame(*Like, MI)) // An earlier merge has split the tail.
      Like = Like->getOperand(0).getMBB()->begin();
    Like->setDebugLoc(
        DebugLoc::getMergedLocation(Like->getDebugLoc(), MI.getDebugLoc()));
    ++Like;
  }

  if (MBB.getFirstNonDebugInstr() == Dropped)
    Emptied[&MBB] = &Tail;
  MBB.erase(Dropped, MBB.end());
  while (!MBB.succ_empty())
    MBB.removeSuccessor(MBB.succ_begin());
  appendJump(MBB, Tail);
}

/// Numbers the tail that \p S begins and \p Rest goes on with, and says whether
/// it is new.
std::pair<unsigned, bool> TailMerger::number(const Statement &S,
                                             unsigned Rest) {
  auto [Known, IsNew] = Numbers.try_emplace({S.Hash, Rest}, Tails.size());
  if (IsNew)
    Tails.push_back({S});
  return {Known->second, IsNew};
}

void TailMerger::visit(MachineBasicBlock &MBB) {
  MachineInstr *Own = nullptr;
  unsigned Rest = None, Bytes = 0;
  for (std::optional<Statement> S = statementBefore(MBB, MBB.end()); S;
       S = statementBefore(MBB, S->First)) {
    auto [Number, IsNew] = number(*S, Rest);
    Statement Other = Tails[Number].Start;
    if (IsNew || !isSame(*S, Other))
      break;
    Own = S->First;
    Bytes += S->Bytes;
    Rest = Number;
    if (!std::exchange(Tails[Number].IsShared, true))
      if (auto Longer = statementBefore(*Other.First->getParent(), Other.First))
        number(*Longer, Rest);
  }
  if (Bytes >= (MBB.succ_size() > 1 ? MinBranchingBytes : MinBytes) &&
      isAllowed())
    merge(*Own, *Tails[Rest].Start.First);
}

void TailMerger::run() {
  FlowGraph Graph = flowGraphOf(MF);
  auto Destination = [&](MachineBasicBlock *To) {
    return Emptied.lookup_or(To, To);
  };
  // A tail that leads back to a loop's start would become the start, and an
  // unwind edge belongs to its call.
  Table<bool> IsExcluded(Graph.size());
  for (unsigned From : Graph.reversePostOrder())
    for (unsigned To : Graph.successors(From))
      IsExcluded[From] |=
          Graph.isRetreating(From, To) || MF.getBlockNumbered(To)->isEHPad();
  for (unsigned N : reverse(Graph.reversePostOrder())) {
    MachineBasicBlock &MBB = *MF.getBlockNumbered(N);
    if (IsExcluded[N] || MBB.isEHPad() || MBB.empty())
      continue;
    // A branch whose ways all become one is left to threadJumps().
    if (any_of(MBB.successors(),
               [&](auto *To) { return Emptied.contains(To); }) &&
        (MBB.succ_size() == 1 ||
         !all_equal(map_range(MBB.successors(), Destination))))
      redirect(MBB, Destination);
    visit(MBB);
  }
  if (!Emptied.empty())
    threadJumps(MF);
}

void StackVM::mergeTails(MachineFunction &MF) {
  if (MF.size() > 2)
    TailMerger(MF).run();
}
