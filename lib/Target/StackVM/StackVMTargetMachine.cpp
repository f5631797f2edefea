#include "StackVMTargetMachine.h"
#include "GISel/GISel.h"
#include "MiddleEnd/MiddleEnd.h"
#include "TargetInfo/TargetInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/CodeGen/TargetLoweringObjectFileImpl.h"
#include "llvm/IR/Function.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

class WasmObjectFile final : public TargetLoweringObjectFileWasm {
public:
  void Initialize(MCContext &Context, const TargetMachine &TM) override {
    TargetLoweringObjectFileWasm::Initialize(Context, TM);
    InitializeWasm();
  }
};

} // namespace

static bool isWasmTriple(const Triple &TT) {
  return TT.isWasm() && TT.isOSBinFormatWasm();
}

/// llc makes the target machine before it has read its input, with the host's
/// triple if the first lines name none. A file that is not IR at all should get
/// the parser's error, so the one about the triple waits for the pipeline.
static Triple usable(const Triple &TT) {
  return isWasmTriple(TT) ? TT : Triple("wasm32-unknown-unknown");
}

void StackVMTargetMachine::requireWasmTriple() const {
  if (!isWasmTriple(Requested))
    reportFatalUsageError(
        "StackVM compiles for WebAssembly, but the triple is '" +
        Twine(Requested.str()) + "'; add -mtriple=wasm32-wasip1");
}

StackVMTargetMachine::StackVMTargetMachine(
    const Target &T, const Triple &TT, StringRef CPU, StringRef Features,
    const TargetOptions &Given, std::optional<Reloc::Model> Relocation,
    std::optional<CodeModel::Model> Code, CodeGenOptLevel Level, bool)
    : SubtargetSource(T, usable(TT).computeDataLayout(), usable(TT), CPU,
                      Features, Given, Relocation.value_or(Reloc::Static),
                      Code.value_or(CodeModel::Large), Level),
      Requested(TT), ObjectFile(std::make_unique<WasmObjectFile>()) {
  // Exception tables are made in the IR. If the assembler's description had the
  // exception model, the AsmPrinter would write LLVM's tables as well.
  Options.ExceptionModel = ExceptionHandling::None;
  initAsmInfo();
  Options.ExceptionModel = Given.ExceptionModel;
  // Code must validate, so control may not run off the end of a block.
  Options.TrapUnreachable = true;
  Options.NoTrapAfterNoreturn = false;
  // The object format has one function, and one variable, to a section.
  Options.FunctionSections = Options.DataSections = Options.UniqueSectionNames =
      true;
  // The machine has thread-local storage, which a program cannot tell from an
  // emulation of it.
  Options.EmulatedTLS = false;
  // Failures are reported as errors in their function, not as crashes.
  setGlobalISel(true);
  setGlobalISelAbort(GlobalISelAbortMode::Disable);
}

StackVMTargetMachine::~StackVMTargetMachine() = default;

const StackVMSubtarget &
StackVMTargetMachine::subtargetFor(const Function *F) const {
  auto Own = [&](StringRef Name, StringRef Default) {
    Attribute Value = F ? F->getFnAttribute(Name) : Attribute();
    return Value.isValid() ? Value.getValueAsString() : Default;
  };
  StringRef CPU = cpuOrDefault(Own("target-cpu", TargetCPU));
  StringRef Features = Own("target-features", TargetFS);
  auto &Subtarget = Subtargets[SmallString<256>({CPU, ",", Features})];
  if (!Subtarget)
    Subtarget = std::make_unique<StackVMSubtarget>(*this, CPU, Features,
                                                   createGlobalISel);
  return *Subtarget;
}

Expected<std::unique_ptr<MCStreamer>> StackVMTargetMachine::createMCStreamer(
    raw_pwrite_stream &Out, raw_pwrite_stream *DwoOut, CodeGenFileType FileType,
    MCContext &Context) {
  if (FileType != CodeGenFileType::ObjectFile)
    return SubtargetSource::createMCStreamer(Out, DwoOut, FileType, Context);
  return createObjectStreamer(getTarget(), Context, *getMCInstrInfo(), Out,
                              DwoOut);
}

TargetTransformInfo
StackVMTargetMachine::getTargetTransformInfo(const Function &F) const {
  // Chosen by name, StackVM is in llc, where no optimiser asks.
  if (&getTarget() == &StackVM::getTarget())
    return SubtargetSource::getTargetTransformInfo(F);
  // With the same costs, the optimiser makes the same IR for both backends.
  if (!CostModel) {
    TargetOptions Plain = Options;
    // The built-in machine refuses some exception flags that we accept.
    Plain.ExceptionModel = ExceptionHandling::None;
    CostModel.reset(getBuiltInTarget().createTargetMachine(
        TargetTriple, TargetCPU, TargetFS, Plain, RM, CMModel, OptLevel));
  }
  if (!Intrinsic::getDeclarationIfExists(F.getParent(), Intrinsic::coro_id))
    return CostModel->getTargetTransformInfo(F);
  // The optimiser marks a coroutine's hand-overs as `musttail` only if the cost
  // model has tail calls. IR/Module/Transfers.cpp does without the feature.
  auto &Asked = const_cast<Function &>(F);
  AttributeList Own = F.getAttributes();
  Asked.addFnAttr("target-features",
                  (subtargetFor(&F).getFeatureString() + ",+tail-call").str());
  TargetTransformInfo Costs = CostModel->getTargetTransformInfo(F);
  Asked.setAttributes(Own);
  return Costs;
}

void StackVMTargetMachine::registerPassBuilderCallbacks(PassBuilder &Builder) {
  extendOptimizer(Builder);
}
