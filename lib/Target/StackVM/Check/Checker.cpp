#include "Check/Checker.h"
#include "Check/Fingerprints.h"
#include "Check/Paths.h"
#include "Check/Values.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/IR/DiagnosticHandler.h"

using namespace llvm;
using namespace llvm::StackVM;

struct Checker::Memory {
  std::optional<Lexicon> Words;
  /// What the last checkpoint left of the function.
  std::optional<Fingerprints> Prints;
  std::optional<SSASnapshot> SSA;
  std::optional<Program> Code;
  const MachineFunction *Function = nullptr;
  unsigned FunctionNumber = 0;

  void turnTo(const MachineFunction &MF);
};

void Checker::Memory::turnTo(const MachineFunction &MF) {
  if (!Words)
    Words.emplace(*MF.getSubtarget().getInstrInfo());
  // The next function may well be made at the same address.
  if (Function == &MF && FunctionNumber == MF.getFunctionNumber())
    return;
  Function = &MF;
  FunctionNumber = MF.getFunctionNumber();
  Prints.reset();
  SSA.reset();
  Code.reset();
  Words->forgetImmediates();
}

Checker::Checker() : Seen(std::make_shared<Memory>()) {}

Error Checker::check(Checkpoint Point, const MachineFunction &MF) {
  Seen->turnTo(MF);
  Lexicon &Words = *Seen->Words;
  if (Point == Checkpoint::Unmoved || Point == Checkpoint::Moved) {
    auto Before = std::exchange(Seen->Prints, takeFingerprints(MF, Words));
    return Before && Point == Checkpoint::Moved
               ? checkFingerprints(*Before, *Seen->Prints)
               : Error::success();
  }
  if (Error Fault = checkTypes(MF))
    return Fault;
  if (Point == Checkpoint::Selected)
    return Error::success();
  if (Point == Checkpoint::SSA) {
    Seen->SSA.emplace(MF, Words);
    return Error::success();
  }

  bool IsStructured = Point == Checkpoint::Structured;
  if (Error Fault = validate(MF, IsStructured))
    return Fault;
  if (auto SSA = std::exchange(Seen->SSA, std::nullopt); SSA && !IsStructured)
    if (Error Fault = checkValues(*SSA, MF, Words))
      return Fault;
  auto Before = std::exchange(Seen->Code, readProgram(MF, IsStructured, Words));
  return Before ? checkPaths(*Before, *Seen->Code) : Error::success();
}

namespace {

/// Has no name for `-stop-after`, since what it remembers is not in the MIR.
class CheckPass final : public MachineFunctionPass {
public:
  static inline char ID = 0;
  CheckPass(Checker Shared, Checkpoint Point)
      : MachineFunctionPass(ID), Shared(std::move(Shared)), Point(Point) {}

  StringRef getPassName() const override { return Checker::passName(Point); }

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    // A function that is refused loses its body, and no output is kept.
    if (MF.getFunction().getContext().getDiagHandlerPtr()->HasErrors)
      return false;
    // The body of a naked function is assembly, which pushes its own results.
    if (MF.getFunction().hasFnAttribute(Attribute::Naked))
      return false;
    if (Error Fault = Shared.check(Point, MF))
      reportFatalInternalError("StackVM's checker: in function '" +
                               MF.getName() +
                               "': " + toString(std::move(Fault)));
    return false;
  }

private:
  Checker Shared;
  Checkpoint Point;
};

} // namespace

Pass *Checker::createPass(Checkpoint Point) const {
  return new CheckPass(*this, Point);
}

StringRef Checker::passName(Checkpoint Point) {
  static constexpr StringLiteral Names[] = {
      "StackVM Take fingerprints", "StackVM Check fingerprints",
      "StackVM Check selection",   "StackVM Check SSA",
      "StackVM Check locals",      "StackVM Check structure"};
  return Names[to_underlying(Point)];
}
