/// \file
/// The whole pipeline. There is no SelectionDAG and no register allocator, and
/// from the IRTranslator on, one function goes through all of it at a time.
///
/// The table below gives each pass its name and its contract, and build() puts
/// them in order. A pass is a plain function, whose file opens with what it
/// does.

#include "Check/Checker.h"
#include "Control/Control.h"
#include "Debug/Debug.h"
#include "Emit/Emit.h"
#include "GISel/GISel.h"
#include "IR/IR.h"
#include "Machine/Function.h"
#include "PassWrappers.h"
#include "SSA/SSA.h"
#include "Stack/Stack.h"
#include "StackVMTargetMachine.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Transforms/Utils.h"

using namespace llvm;
using namespace llvm::StackVM;

// The steps during which debug info must keep track of variables.
static void frameStep(MachineFunction &MF) { describeFrame(MF, lowerFrame); }
static void scheduleStep(MachineFunction &MF) { keepSourceOrder(MF, schedule); }
static void localsStep(MachineFunction &MF) {
  assignLocals(MF, locateVariables);
}

using enum Form;
constexpr Runs IfOptimized = Runs::IfOptimized;

// The forms that hold over a stretch of the pipeline.
constexpr Form PlainIR = NoFunclets | NoConstraints | PlainValues;
constexpr Form SelectedSSA = Translated | Selected | SSA;
constexpr Form FramedSSA = SelectedSSA | NoFrameObjects;
constexpr Form LocalsCode = Selected | StackCode | NumberedLocals;

// Each pass: its function and its names, then what it expects and what it
// leaves. Check/Forms.h says what each form means.

// clang-format off
static const OnModule<admitModule> Admit("stackvm-admit", "StackVM Admit the module",
    Anything,                                     Admitted);
static const OnModule<unifyFeatures> UnifyFeatures("stackvm-unify-features", "StackVM Unify features",
    Admitted,                                     OneSubtarget);
static const OnModule<insertHooks> InsertHooks("stackvm-insert-hooks", "StackVM Insert hooks",
    Admitted,                                     NoHooks);
static const OnModule<returnMultipleValues> MultiValue("stackvm-multivalue", "StackVM Return multiple values",
    Admitted | NoHooks,                           Admitted, IfOptimized);
static const OnModule<expandMemCmp> ExpandMemCmp("stackvm-expand-memcmp", "StackVM Expand memcmp",
    Admitted,                                     Admitted, IfOptimized);

static const OnModule<lowerSymbols> LowerSymbols("stackvm-lower-symbols", "StackVM Lower symbols",
    Admitted,                                     OneSubtarget | PlainSymbols);
static const OnModule<unwindInJavaScript> UnwindInJavaScript("stackvm-unwind-in-javascript", "StackVM Unwind in JavaScript",
    OneSubtarget | PlainSymbols,                  OneSubtarget | PlainSymbols);
static const OnModule<lowerExceptions> LowerExceptions("stackvm-lower-exceptions", "StackVM Lower exceptions",
    OneSubtarget | PlainSymbols,                  OneSubtarget | NoFunclets);
static const OnModule<pinLibraryABI> PinLibraryABI("stackvm-pin-library-abi", "StackVM Pin the libraries' ABI",
    OneSubtarget | PlainSymbols,                  OneSubtarget);
static const OnModule<lowerTransfers> LowerTransfers("stackvm-lower-transfers", "StackVM Lower transfers",
    OneSubtarget,                                 OneSubtarget | NoHandOvers);
static const OnModule<lowerGlobals> LowerGlobals("stackvm-lower-globals", "StackVM Lower globals",
    OneSubtarget | NoFunclets,                    NoStoredReferences);
static const OnModule<lowerThreads> LowerThreads("stackvm-lower-threads", "StackVM Lower threads",
    OneSubtarget | NoFunclets | NoHandOvers,      MachineThreads);

static const OnModule<removeConstraints> RemoveConstraints("stackvm-remove-constraints", "StackVM Remove constraints",
    NoFunclets,                                   NoConstraints);
static const OnFunction<legalizeValues> LegalizeValues("stackvm-legalize-values", "StackVM Legalize values",
    NoFunclets | NoConstraints,                   PlainIR);
static const OnFunction<legalizeVectors> LegalizeVectors("stackvm-legalize-vectors", "StackVM Legalize vectors",
    PlainIR,                                      PlainIR | MachineVectors);
static const OnFunction<legalizeScalars> LegalizeScalars("stackvm-legalize-scalars", "StackVM Legalize scalars",
    PlainIR | MachineVectors,                     PlainIR | MachineScalars);
static const OnModule<shareHighProducts> ShareHighProducts("stackvm-share-high-products", "StackVM Share high products",
    OneSubtarget | MachineScalars,                OneSubtarget, IfOptimized);
static const OnModule<splitConditions> SplitConditions("stackvm-split-conditions", "StackVM Split conditions",
    MachineVectors,                               MachineVectors, IfOptimized);
static const OnModule<lowerDebugRecords> DebugRecords("stackvm-debug-records", "StackVM Lower debug records",
    MachineVectors,                               MachineVectors);

constexpr Contract Translate{"irtranslator",
    PlainIR | MachineVectors | MachineScalars,    Translated};
static const OnMIR<describeAddresses> DescribeAddresses("stackvm-describe-addresses", "StackVM Describe addresses",
    Translated,                                   Translated);
static const OnMIR<widenIntegers> Widen("stackvm-widen", "StackVM Widen narrow integers",
    Translated,                                   Translated | Widened);
constexpr Contract Legalize{"legalizer",
    Translated,                                   Translated | Widened | Legal};
static const OnMIR<combine> Combine("stackvm-combine", "StackVM Combine",
    Translated | Legal,                           Translated | Widened, IfOptimized);
static const OnMIR<shareAddresses> ShareAddresses("stackvm-share-addresses", "StackVM Share addresses",
    Translated | Legal,                           Translated | Widened, IfOptimized);
constexpr Contract AssignBanks{"regbankselect",
    Translated | Legal,                           Translated | Banked};
constexpr Contract Select{"instruction-select",
    Translated | Legal | Banked,                  SelectedSSA};

static const OnMIR<frameStep> Frame("stackvm-frame", "StackVM Lower the frame",
    SelectedSSA,                                  FramedSSA);
static const OnMIR<simplifyBlocks> SimplifyBlocks("stackvm-simplify-blocks", "StackVM Simplify blocks",
    FramedSSA,                                    FramedSSA, IfOptimized);
static const OnMIR<cleanUp> CleanUp("stackvm-clean-up", "StackVM Clean up",
    FramedSSA,                                    FramedSSA | SharedConstants, IfOptimized);
static const OnMIR<sink> Sink("stackvm-sink", "StackVM Sink",
    FramedSSA | SharedConstants,                  FramedSSA | SharedConstants, IfOptimized);
static const OnMIR<poolConstants> PoolConstants("stackvm-pool-constants", "StackVM Pool constants",
    FramedSSA | SharedConstants,                  FramedSSA, IfOptimized);
static const OnMIR<settlePads> SettlePads("stackvm-settle-pads", "StackVM Settle pads",
    FramedSSA,                                    FramedSSA | BarePads);

static const OnMIR<scheduleStep> Schedule("stackvm-schedule", "StackVM Schedule",
    FramedSSA | BarePads,                         FramedSSA | BarePads, IfOptimized);
static const OnMIR<stackify> Stackify("stackvm-stackify", "StackVM Stackify",
    FramedSSA | BarePads,                         Translated | StackCode);
static const OnMIR<localsStep> Locals("stackvm-locals", "StackVM Assign locals",
    Translated | Selected | StackCode,            Translated | LocalsCode);

static const OnMIR<threadJumps> Thread("stackvm-thread", "StackVM Thread jumps",
    Translated | LocalsCode,                      Translated, IfOptimized);
static const OnMIR<mergeTails> MergeTails("stackvm-merge-tails", "StackVM Merge tails",
    Translated | LocalsCode,                      Translated, IfOptimized);
static const OnMIR<makeReducible> MakeReducible("stackvm-make-reducible", "StackVM Make reducible",
    Translated | LocalsCode,                      Translated | Reducible);
static const OnMIR<predictBranches> Predict("stackvm-predict", "StackVM Predict branches",
    Translated | LocalsCode,                      Translated, IfOptimized);
static const OnMIR<structure> Structure("stackvm-structure", "StackVM Structure",
    Translated | LocalsCode | Reducible,          LocalsCode | Structured);
static const OnMIR<numberLocals> NumberLocals("stackvm-number-locals", "StackVM Number locals",
    NumberedLocals,                               NumberedLocals, IfOptimized);
static const OnMIR<expandInlineAsm> ExpandAsm("stackvm-expand-asm", "StackVM Expand inline asm",
    LocalsCode | Structured,                      NoMarkers);
static const OnMIR<followVariables> FollowVariables("stackvm-follow-variables", "StackVM Follow variables",
    NumberedLocals | Structured | NoMarkers,      Structured);
// clang-format on

static const RegisterPass<Survey> Surveyor("survey-for-stackvm",
                                           "StackVM Survey",
                                           /*CFGOnly=*/false,
                                           /*is_analysis=*/true);

namespace {

class Pipeline final : public TargetPassConfig {
public:
  using TargetPassConfig::TargetPassConfig;

  // The builder that shares instructions is quadratic in a block's length.
  bool isGISelCSEEnabled() const override { return false; }

  void build() {
    if (!DisableVerify)
      addPass(createVerifierPass());
    add(Admit);
    add(UnifyFeatures); // Before any pass adds a function.
    add(InsertHooks);
    addPass(createPreISelIntrinsicLoweringPass());
    addPass(createLowerGlobalDtorsLegacyPass());
    add(MultiValue); // While calls still are as the optimiser left them.
    add(ExpandMemCmp);

    add(LowerSymbols);
    add(UnwindInJavaScript);
    add(LowerExceptions); // So that no later pass has to know of an `invoke`.
    add(PinLibraryABI);
    add(LowerTransfers);
    add(LowerGlobals);
    add(LowerThreads); // After the passes that add thread-local variables.

    add(RemoveConstraints);
    add(LegalizeValues);
    add(LegalizeVectors);
    add(LegalizeScalars); // After vectors, whose lanes may need it.
    add(ShareHighProducts);
    add(SplitConditions);
    add(DebugRecords);
    addPass(createStackProtectorPass()); // It does all its work in IR.

    add(createTranslator(holdTo(Translate)));
    add(DescribeAddresses);
    add(Widen); // Leaves the Legalizer little to do.
    add(createLegalizer(holdTo(Legalize)));
    check(Checkpoint::Unmoved);
    add(ShareAddresses); // So that Combine can merge stores through them.
    check(Checkpoint::Moved);
    add(Combine);
    add(createRegBankSelect(holdTo(AssignBanks)));
    add(createInstructionSelect(holdTo(Select)));
    check(Checkpoint::Selected);

    add(Frame);
    add(SimplifyBlocks); // After Frame, so as not to repeat an epilogue.
    add(CleanUp);
    check(Checkpoint::Unmoved);
    add(Sink);
    add(PoolConstants);
    check(Checkpoint::Moved);
    add(SettlePads);
    check(Checkpoint::SSA);

    add(Schedule);
    add(Stackify);
    add(Locals);
    check(Checkpoint::Locals);

    add(Thread); // After Locals, which shows what edges need a block.
    add(MergeTails);
    add(MakeReducible);
    add(Predict);
    add(Structure);
    check(Checkpoint::Structured);
    add(NumberLocals); // Last, since MakeReducible may add one.
    check(Checkpoint::Structured);
    add(ExpandAsm); // Until here an asm statement is a call.
    add(FollowVariables);
  }

private:
  void add(MachineFunctionPass *P) {
    std::string Banner = ("After " + P->getPassName()).str();
    addPass(P);
    printAndVerify(Banner);
  }

  template <typename Wrapper> void add(const Registered<Wrapper> &) {
    if (Wrapper::Terms.When == IfOptimized &&
        getOptLevel() == CodeGenOptLevel::None)
      return;
    if constexpr (std::is_base_of_v<MachineFunctionPass, Wrapper>)
      add(new Wrapper());
    else
      addPass(new Wrapper());
  }

  void check(Checkpoint Point) {
    if (isVerifying())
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
