#include "CheckHarness.h"
#include "TargetInfo/TargetInfo.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/InitializePasses.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetMachine.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

class Callback final : public MachineFunctionPass {
public:
  static inline char ID = 0;
  explicit Callback(std::function<void(MachineFunction &)> Run)
      : MachineFunctionPass(ID), Run(std::move(Run)) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    Run(MF);
    return true;
  }

private:
  std::function<void(MachineFunction &)> Run;
};

struct Outcome {
  /// The place of the next instruction at which to try the damage.
  unsigned Next = 0;
  bool IsDamaged = false;
  std::string Complaint;
};

/// Takes the pipeline as far as the checkpoint that is to notice the damage,
/// with checks that record a complaint where the real ones would abort.
class Trial final : public legacy::PassManager {
public:
  Trial(Checkpoint Target, Damage Change, Outcome &Result)
      : Target(Target), Change(Change), Result(Result) {}

  void add(Pass *P) override;

private:
  void damage(MachineFunction &MF);
  void check(Checkpoint Point, MachineFunction &MF);

  Checkpoint Target;
  Damage Change;
  Outcome &Result;
  Checker Checks;
  bool IsComplete = false;
};

} // namespace

void Trial::damage(MachineFunction &MF) {
  unsigned Place = 0;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      if (Place++ >= Result.Next && Change(MI)) {
        Result.Next = Place;
        Result.IsDamaged = true;
        return;
      }
    }
}

void Trial::check(Checkpoint Point, MachineFunction &MF) {
  if (Point == Target && Point != Checkpoint::SSA && !Result.IsDamaged)
    damage(MF);
  Result.Complaint += toString(Checks.check(Point, MF));
  if (Point == Target && Point == Checkpoint::SSA)
    damage(MF);
}

void Trial::add(Pass *P) {
  std::unique_ptr<Pass> Owned(P);
  if (IsComplete || P->getPassName() == "Verify generated machine code")
    return;
  for (Checkpoint Point :
       {Checkpoint::Unmoved, Checkpoint::Moved, Checkpoint::Selected,
        Checkpoint::SSA, Checkpoint::Locals, Checkpoint::Structured})
    if (P->getPassName() == Checker::passName(Point)) {
      Owned = std::make_unique<Callback>(
          [this, Point](MachineFunction &MF) { check(Point, MF); });
      IsComplete = Point >= Target && Point != Checkpoint::SSA;
      // The pipeline moves operations both before and after selection.
      if (Target == Checkpoint::Moved)
        IsComplete = Point == Checkpoint::SSA;
      break;
    }
  PassManager::add(Owned.release());
}

static void setOption(StringRef Name, StringRef Value) {
  cl::Option &Option = *cl::getRegisteredOptions()[Name];
  Option.reset();
  Option.addOccurrence(0, Name, Value);
}

static void compile(const Sample &Code, Checkpoint Point, Damage Change,
                    Outcome &Result) {
  PassRegistry &Registry = *PassRegistry::getPassRegistry();
  initializeCore(Registry);
  initializeCodeGen(Registry);
  initializeGlobalISel(Registry);
  initializeTransformUtils(Registry);
  setOption("verify-machineinstrs", "true");
  setOption("wasm-enable-eh", Code.Features.contains("exception") ? "1" : "0");
  setOption("wasm-use-legacy-eh", Code.UsesTryTable ? "0" : "1");

  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseAssemblyString(Code.IR, Problem, Context);
  ASSERT_TRUE(M) << Problem.getMessage().str();
  M->setTargetTriple(Triple("wasm32-wasip1"));
  std::unique_ptr<TargetMachine> TM(getTarget().createTargetMachine(
      M->getTargetTriple(), "generic", Code.Features, {}, std::nullopt));
  M->setDataLayout(TM->createDataLayout());
  raw_null_ostream Out;
  Trial Passes(Point, Change, Result);
  ASSERT_FALSE(
      TM->addPassesToEmitFile(Passes, Out, nullptr, CodeGenFileType::Null));
  Passes.run(*M);
}

std::vector<std::string> StackVM::complaints(const Sample &Code,
                                             Checkpoint Point, Damage Change) {
  std::vector<std::string> Heard;
  for (Outcome Result;; Result.IsDamaged = false) {
    compile(Code, Point, Change, Result);
    if (!Result.IsDamaged) {
      EXPECT_EQ(Result.Complaint, "") << "without any damage";
      return Heard;
    }
    Heard.push_back(std::exchange(Result.Complaint, ""));
  }
}

void StackVM::expectCaught(const Sample &Code, Checkpoint Point,
                           StringRef Words, Damage Change) {
  std::vector<std::string> Heard = complaints(Code, Point, Change);
  EXPECT_FALSE(Heard.empty()) << "the damage applies nowhere";
  for (auto [I, Complaint] : enumerate(Heard))
    EXPECT_TRUE(!Complaint.empty() && StringRef(Complaint).contains(Words))
        << "damage " << I << " gives '" << Complaint << "'";
}

void StackVM::expectAccepted(const Sample &Code, Checkpoint Point,
                             Damage Change) {
  std::vector<std::string> Heard = complaints(Code, Point, Change);
  EXPECT_FALSE(Heard.empty()) << "the change applies nowhere";
  for (const std::string &Complaint : Heard)
    EXPECT_EQ(Complaint, "");
}
