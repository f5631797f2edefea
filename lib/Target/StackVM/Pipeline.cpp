/// \file
/// The whole pipeline. There is no SelectionDAG and no register allocator, and
/// from the IRTranslator on, one function goes through all of it at a time.

#include "Check/Checker.h"
#include "Control/Control.h"
#include "Debug/Debug.h"
#include "Emit/ExpandAsm.h"
#include "GISel/GISel.h"
#include "IR/Optimize/MultiValue/MultiValue.h"
#include "IR/IR.h"
#include "Machine/Function.h"
#include "SSA/SSA.h"
#include "Stack/Stack.h"
#include "StackVMTargetMachine.h"
#include "PassWrappers.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Target/CGPassBuilderOption.h"
#include "llvm/Transforms/Utils.h"

using namespace llvm;
using namespace llvm::StackVM;

// The steps during which debug info must keep track of variables.
static void frameStep(MachineFunction &MF) { describeFrame(MF, lowerFrame); }
static void scheduleStep(MachineFunction &MF) { keepSourceOrder(MF, schedule); }
static void localsStep(MachineFunction &MF) {
  assignLocals(MF, locateVariables);
}

// clang-format off
static const OnModule<admitModule>                   Admit("stackvm-admit", "StackVM Admit the module");
static const OnModule<unifyFeatures>                 UnifyFeatures("stackvm-unify-features", "StackVM Unify features");
static const OnModule<insertHooks>                   InsertHooks("stackvm-insert-hooks", "StackVM Insert hooks");
static const OnModule<returnMultipleValues>          MultiValue("stackvm-multivalue", "StackVM Return multiple values");
static const OnModule<expandMemCmp>                  ExpandMemCmp("stackvm-expand-memcmp", "StackVM Expand memcmp");
static const OnModule<lowerModule>                   LowerIR("stackvm-lower-ir", "StackVM Lower IR");
static const OnModule<lowerDebugRecords>             DebugRecords("stackvm-debug-records", "StackVM Lower debug records");
static const OnFunction<describeAddresses>           DescribeAddresses("stackvm-describe-addresses", "StackVM Describe addresses");
static const OnFunction<widenIntegers>               Widen("stackvm-widen", "StackVM Widen narrow integers");
static const OnFunction<combine, IfOptimized>        Combine("stackvm-combine", "StackVM Combine");
static const OnFunction<frameStep>                   Frame("stackvm-frame", "StackVM Lower the frame");
static const OnFunction<simplifyBlocks, IfOptimized> SimplifyBlocks("stackvm-simplify-blocks", "StackVM Simplify blocks");
static const OnFunction<cleanUp, IfOptimized>        CleanUp("stackvm-clean-up", "StackVM Clean up");
static const OnFunction<poolConstants, IfOptimized>  PoolConstants("stackvm-pool-constants", "StackVM Pool constants");
static const OnFunction<settlePads>                  SettlePads("stackvm-settle-pads", "StackVM Settle pads");
static const OnFunction<scheduleStep, IfOptimized>   Schedule("stackvm-schedule", "StackVM Schedule");
static const OnFunction<stackify>                    Stackify("stackvm-stackify", "StackVM Stackify");
static const OnFunction<localsStep>                  Locals("stackvm-locals", "StackVM Assign locals");
static const OnFunction<threadJumps, IfOptimized>    Thread("stackvm-thread", "StackVM Thread jumps");
static const OnFunction<makeReducible>               MakeReducible("stackvm-make-reducible", "StackVM Make reducible");
static const OnFunction<structure>                   Structure("stackvm-structure", "StackVM Structure");
static const OnFunction<numberLocals, IfOptimized>   NumberLocals("stackvm-number-locals", "StackVM Number locals");
static const OnFunction<expandInlineAsm>             ExpandAsm("stackvm-expand-asm", "StackVM Expand inline asm");
static const OnFunction<followVariables>             FollowVariables("stackvm-follow-variables", "StackVM Follow variables");
// clang-format on

namespace {

class Pipeline final : public TargetPassConfig {
public:
  using TargetPassConfig::TargetPassConfig;

  // The builder that shares instructions is quadratic in a block's length.
  bool isGISelCSEEnabled() const override { return false; }

  void build() {
    if (!DisableVerify)
      addPass(createVerifierPass());
    addPass(Admit.createPass());
    addPass(UnifyFeatures.createPass()); // Before any pass adds a function.
    addPass(InsertHooks.createPass());
    addPass(createPreISelIntrinsicLoweringPass());
    addPass(createLowerGlobalDtorsLegacyPass());
    addPass(MultiValue.createPass());
    addPass(ExpandMemCmp.createPass());
    addPass(LowerIR.createPass());
    addPass(DebugRecords.createPass());

    add(createTranslator());
    add(DescribeAddresses);
    add(Widen); // Leaves the Legalizer little to do.
    add(createLegalizer());
    add(Combine);
    add(createRegBankSelect());
    add(createInstructionSelect());
    check(Checkpoint::Selected);

    add(Frame);
    add(SimplifyBlocks); // After Frame, so as not to repeat an epilogue.
    add(CleanUp);
    add(PoolConstants);
    add(SettlePads);
    check(Checkpoint::SSA);

    add(Schedule);
    add(Stackify);
    add(Locals);
    check(Checkpoint::Locals);

    add(Thread); // After Locals, which shows what edges need a block.
    add(MakeReducible);
    add(Structure);
    check(Checkpoint::Structured);
    add(NumberLocals); // Last, since MakeReducible may add one.
    check(Checkpoint::Structured);
    add(ExpandAsm); // Until here an asm statement is a call.
    add(FollowVariables);
  }

private:
  void add(Pass *P) {
    std::string Banner = ("After " + P->getPassName()).str();
    addPass(P);
    printAndVerify(Banner);
  }

  template <typename Step> void add(const RegisterPass<Step> &) {
    if (Step::When == Always || getOptLevel() != CodeGenOptLevel::None)
      add(new Step());
  }

  void check(Checkpoint Point) {
    if (getCGPassBuilderOption().VerifyMachineCode.value_or(false))
      addPass(Checks.createPass(Point));
  }

  Checker Checks;
};

} // namespace

TargetPassConfig *StackVMTargetMachine::createPassConfig(PassManagerBase &PM) {
  requireWasmTriple();
  return new Pipeline(*this, PM);
}

bool StackVMTargetMachine::addPassesToEmitFile(
    PassManagerBase &PM, raw_pwrite_stream &Out, raw_pwrite_stream *DwoOut,
    CodeGenFileType FileType, bool DisableVerify,
    MachineModuleInfoWrapperPass *MMI) {
  if (!MMI)
    MMI = new MachineModuleInfoWrapperPass(this);
  auto *Passes = static_cast<Pipeline *>(createPassConfig(PM));
  Passes->setDisableVerify(DisableVerify);
  PM.add(Passes);
  PM.add(MMI);
  PM.add(createTargetTransformInfoWrapperPass(getTargetIRAnalysis()));
  Passes->build();
  Passes->setInitialized();

  if (TargetPassConfig::willCompleteCodeGenPipeline()) {
    if (addAsmPrinter(PM, Out, DwoOut, FileType, MMI->getMMI().getContext()))
      return true;
  } else if (FileType != CodeGenFileType::Null) {
    PM.add(createPrintMIRPass(Out));
  }
  PM.add(createFreeMachineFunctionPass());
  return false;
}
