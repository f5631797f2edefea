/// \file
/// Walks two programs in step from their starts, down both sides of every
/// choice, until each pair of places has been seen. Gotos and dispatches are
/// followed on the way, and all other steps must be equal.

#include "Check/Paths.h"
#include "llvm/ADT/DenseSet.h"

using namespace llvm;
using namespace llvm::StackVM;

using Step = Program::Step;

namespace {

/// Passes over the steps of a program that only decide where it goes on.
class Follower {
public:
  Follower(const Program &Code, unsigned LabelLocal)
      : Steps(Code.Steps), LabelLocal(LabelLocal) {}

  /// The first step from \p At on that does something.
  unsigned settle(unsigned At);

private:
  /// A step, and the label's value. That is forgotten at each step that does
  /// something, so a dispatch must follow right on the setting of its label.
  using State = std::pair<unsigned, uint64_t>;
  static constexpr uint64_t NoLabel = uint64_t{1} << 32;

  std::optional<uint32_t> constantAt(unsigned At) const;
  bool accessesLabel(unsigned At, Step::Action Kind) const {
    return Steps[At].Kind == Kind && Steps[At].Operand == LabelLocal;
  }
  std::optional<State> dispatch(unsigned At, uint32_t Label) const;
  std::optional<State> skip(State S) const;

  ArrayRef<Step> Steps;
  unsigned LabelLocal;
  DenseMap<State, unsigned> Settled;
};

class PathChecker {
public:
  PathChecker(const Program &Before, const Program &After)
      : Before(Before), After(After), InBefore(Before, /*LabelLocal=*/~0U),
        InAfter(After, /*LabelLocal=*/Before.NumLocals) {}

  Error run();

private:
  void reach(unsigned Old, unsigned New);
  void reachTargets(const Step &Old, const Step &New);
  bool renames(unsigned Old, unsigned New);
  const char *compare(const Step &Old, const Step &New);

  const Program &Before, &After;
  Follower InBefore, InAfter;
  DenseSet<std::pair<unsigned, unsigned>> Seen;
  SmallVector<std::pair<unsigned, unsigned>, 16> Pending;
  /// The renaming of the locals, and its inverse.
  DenseMap<unsigned, unsigned> NewLocal, OldLocal;
};

} // namespace

std::optional<uint32_t> Follower::constantAt(unsigned At) const {
  if (Steps[At].Opcode != I32_CONST || !Steps[At].Source->getOperand(1).isImm())
    return std::nullopt;
  return Steps[At].Source->getOperand(1).getImm();
}

/// Follows the steps from \p At on, which find the label's value on the stack.
std::optional<Follower::State> Follower::dispatch(unsigned At,
                                                  uint32_t Label) const {
  uint32_t Index = Label;
  if (auto Base = constantAt(At); Base && Steps[At + 1].Opcode == I32_SUB) {
    Index -= *Base;
    At += 2;
  }
  while (Steps[At].Kind == Step::Nothing)
    ++At;
  if (Steps[At].Kind != Step::Choose)
    return std::nullopt;
  ArrayRef<unsigned> Targets = Steps[At].Targets;
  return State(Index < Targets.size() ? Targets[Index] : Targets.back(), Label);
}

std::optional<Follower::State> Follower::skip(State S) const {
  auto [At, Label] = S;
  if (Steps[At].Kind == Step::Goto)
    return State(Steps[At].Targets[0], Label);
  if (Steps[At].Kind == Step::Nothing)
    return State(At + 1, Label);
  if (Steps[At].Opcode == I32_CONST && accessesLabel(At + 1, Step::Set))
    if (std::optional<uint32_t> Value = constantAt(At))
      return State(At + 2, *Value);
  if (accessesLabel(At, Step::Get) && Label != NoLabel)
    return dispatch(At + 1, Label);
  return std::nullopt;
}

unsigned Follower::settle(unsigned At) {
  SmallVector<State, 8> Trail;
  State S(At, NoLabel);
  while (std::optional<State> Next = skip(S)) {
    // A trail that meets itself finds this provisional answer.
    auto [Known, IsNew] = Settled.try_emplace(S, Program::Spinning);
    if (!IsNew) {
      S.first = Known->second;
      break;
    }
    Trail.push_back(std::exchange(S, *Next));
  }
  for (State Passed : Trail)
    Settled[Passed] = S.first;
  return S.first;
}

void PathChecker::reach(unsigned Old, unsigned New) {
  std::pair Pair(InBefore.settle(Old), InAfter.settle(New));
  if (Seen.insert(Pair).second)
    Pending.push_back(Pair);
}

void PathChecker::reachTargets(const Step &Old, const Step &New) {
  // A call that cannot unwind may come under any handler.
  if (Old.Targets.empty())
    return;
  auto Target = [](const Step &S, size_t Index) {
    return S.Targets[std::min(Index, S.Targets.size() - 1)];
  };
  for (size_t I : seq(std::max(Old.Targets.size(), New.Targets.size())))
    reach(Target(Old, I), Target(New, I));
}

/// Whether the local \p Old may have become \p New. The renaming is learnt on
/// the way, and must be one to one. Parameters keep their numbers, and nothing
/// may become the label.
bool PathChecker::renames(unsigned Old, unsigned New) {
  if (Old < Before.NumParams || New < Before.NumParams)
    return Old == New;
  return New != Before.NumLocals &&
         NewLocal.try_emplace(Old, New).first->second == New &&
         OldLocal.try_emplace(New, Old).first->second == Old;
}

/// Returns how the steps differ, or null.
const char *PathChecker::compare(const Step &Old, const Step &New) {
  bool IsAccess = Old.Kind == Step::Get || Old.Kind == Step::Set;
  if (Old.Kind != New.Kind || Old.Opcode != New.Opcode ||
      (!IsAccess && Old.Operand != New.Operand))
    return "a path meets another instruction than it did";
  if (IsAccess && !renames(Old.Operand, New.Operand))
    return "a path meets another local than it did";
  return nullptr;
}

Error PathChecker::run() {
  SmallVector<std::pair<const Step *, const Step *>> Rethrows;
  reach(Program::Start, Program::Start);
  while (!Pending.empty()) {
    auto [OldIndex, NewIndex] = Pending.pop_back_val();
    const Step &Old = Before.Steps[OldIndex], &New = After.Steps[NewIndex];
    if (Old.Kind == Step::Undefined)
      continue;
    if (const char *Problem = compare(Old, New))
      return New.Source
                 ? faultAt(*New.Source, Problem)
                 : createStringError(New.Kind == Step::Spin
                                         ? "a path meets an empty loop"
                                         : "an exception misses its pad");

    reachTargets(Old, New);
    if (is_contained({Step::Operate, Step::Get, Step::Set}, Old.Kind))
      reach(OldIndex + 1, NewIndex + 1);
    if (Old.Catch)
      Rethrows.emplace_back(&Old, &New);
  }

  for (auto [Old, New] : Rethrows)
    if (!Seen.contains({*Old->Catch, *New->Catch}))
      return faultAt(*New->Source, "another exception is rethrown");
  return Error::success();
}

Error StackVM::checkPaths(const Program &Before, const Program &After) {
  return PathChecker(Before, After).run();
}
