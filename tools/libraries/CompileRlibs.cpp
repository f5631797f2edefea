/// \file
/// stackvm-compile-rlibs: copies the archives of Rust's standard library, with
/// each object compiled again by StackVM.
///
/// An object that rustc made carries its bitcode, for LTO, in the section
/// `.llvmbc`. The new object is made from that, and carries it too. The few
/// that clang made are compiler-rt's, of which StackVM has its own bitcode.
/// Metadata is copied, so to rustc the crates are the same.

#include "Backend.h"
#include "Members.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Object/ArchiveWriter.h"
#include "llvm/Object/Wasm.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/PluginLoader.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/ThreadPool.h"

using namespace llvm;
using namespace llvm::StackVM;

static cl::list<std::string> Rlibs(cl::Positional, cl::desc("RLIB..."));
static cl::opt<std::string> Output("o", cl::Required, cl::desc("The folder"));
static cl::opt<std::string> BuiltinsPath("builtins", cl::Required,
                                         cl::desc("compiler-rt, as bitcode"));

static ExitOnError Check("stackvm-compile-rlibs: error: ");

static constexpr StringRef BitcodeSection = ".llvmbc";

namespace {

struct OpenArchive {
  std::unique_ptr<MemoryBuffer> File;
  std::unique_ptr<object::Archive> Index;
  std::vector<NewArchiveMember> Members;

  explicit OpenArchive(StringRef Path);
};

/// An object that is to be replaced.
struct Job {
  NewArchiveMember *Member;
  MemoryBufferRef Bitcode;
  /// Those of the old object, such as "+a,+b".
  std::string Features;
  bool IsRust;
};

} // namespace

OpenArchive::OpenArchive(StringRef Path)
    : File(Check(errorOrToExpected(MemoryBuffer::getFile(Path)))),
      Index(Check(object::Archive::create(*File))) {
  Error Failure = Error::success();
  for (const object::Archive::Child &Child : Index->children(Failure))
    Members.emplace_back(Check(Child.getMemoryBufferRef()));
  Check(std::move(Failure));
}

static std::optional<MemoryBufferRef>
embeddedBitcode(const object::WasmObjectFile &Object) {
  for (object::SectionRef Reference : Object.sections())
    if (const object::WasmSection &Section = Object.getWasmSection(Reference);
        Section.Name == BitcodeSection && !Section.Content.empty())
      return MemoryBufferRef(toStringRef(Section.Content),
                             Object.getFileName());
  return std::nullopt;
}

/// The member of \p Builtins that defines a function which \p Object does.
static MemoryBufferRef findBuiltin(const object::WasmObjectFile &Object,
                                   const object::Archive &Builtins) {
  for (object::SymbolRef Reference : Object.symbols()) {
    const object::WasmSymbol &Symbol = Object.getWasmSymbol(Reference);
    if (Symbol.isTypeFunction() && Symbol.isDefined() &&
        !Symbol.isBindingLocal())
      if (auto Found = Check(Builtins.findSym(Symbol.Info.Name)))
        return Check(Found->getMemoryBufferRef());
  }
  Check(createStringError("'" + Object.getFileName() +
                          "' has no bitcode; build the standard library with "
                          "-Cembed-bitcode=yes"));
  llvm_unreachable("the error ends the program");
}

static std::optional<Job> planFor(NewArchiveMember &Member,
                                  const object::Archive &Builtins) {
  if (identify_magic(Member.Buf->getBuffer()) != file_magic::wasm_object)
    return std::nullopt;
  auto Object = Check(object::ObjectFile::createWasmObjectFile(*Member.Buf));
  std::optional<MemoryBufferRef> Own = embeddedBitcode(*Object);
  if (!Own && Object->functions().empty())
    return std::nullopt;
  SmallVector<std::string> Features;
  for (const wasm::WasmFeatureEntry &Feature : Object->getTargetFeatures())
    if (Feature.Prefix == wasm::WASM_FEATURE_PREFIX_USED)
      Features.push_back("+" + Feature.Name);
  return Job{&Member, Own ? *Own : findBuiltin(*Object, Builtins),
             join(Features, ","), Own.has_value()};
}

/// rustc embeds the bitcode halfway through the optimiser. This is the rest.
static void finishOptimizing(Module &M, TargetMachine &Machine) {
  PipelineTuningOptions Tuning;
  Tuning.MergeFunctions = true;
  PassBuilder Builder(&Machine, Tuning);
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Cycles;
  ModuleAnalysisManager Modules;
  Builder.registerLoopAnalyses(Loops);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerCGSCCAnalyses(Cycles);
  Builder.registerModuleAnalyses(Modules);
  Builder.crossRegisterProxies(Loops, Functions, Cycles, Modules);
  Builder
      .buildModuleOptimizationPipeline(OptimizationLevel::O3,
                                       ThinOrFullLTOPhase::None)
      .run(M, Modules);
}

static void appendBitcode(StringRef Bitcode, raw_ostream &Object) {
  Object << char(wasm::WASM_SEC_CUSTOM);
  encodeULEB128(1 + BitcodeSection.size() + Bitcode.size(), Object);
  Object << char(BitcodeSection.size()) << BitcodeSection << Bitcode;
}

static void compile(Job &Work) {
  LLVMContext Context;
  std::unique_ptr<Module> M = Check(parseBitcodeFile(Work.Bitcode, Context));
  Triple TT = M->getTargetTriple();
  if (!Work.IsRust)
    retarget(*M, TT, Work.Features);
  std::string Missing;
  const Target *Backend = TargetRegistry::lookupTarget(TT, Missing);
  if (!Backend)
    Check(createStringError(Missing));
  std::unique_ptr<TargetMachine> Machine = createMachine(
      *Backend, TT, Work.Features, /*ABI=*/"",
      M->getPICLevel() == PICLevel::NotPIC ? Reloc::Static : Reloc::PIC_);
  if (Work.IsRust)
    finishOptimizing(*M, *Machine);
  SmallVector<char, 0> Bytes;
  raw_svector_ostream Stream(Bytes);
  Check(writeObject(*M, *Machine, Stream));
  if (Work.IsRust)
    appendBitcode(Work.Bitcode.getBuffer(), Stream);
  Work.Member->Buf =
      std::make_unique<SmallVectorMemoryBuffer>(std::move(Bytes));
}

int main(int Count, char **Values) {
  InitLLVM Setup(Count, Values);
  // -stackvm takes this target's place, and keeps its costs for the optimiser.
  LLVMInitializeWebAssemblyTargetInfo();
  LLVMInitializeWebAssemblyTarget();
  LLVMInitializeWebAssemblyTargetMC();
  cl::ParseCommandLineOptions(Count, Values, "recompiles Rust's libraries\n");
  initializeBackendPasses();

  OpenArchive Builtins(BuiltinsPath);
  std::vector<OpenArchive> Archives(Rlibs.begin(), Rlibs.end());
  std::vector<Job> Jobs;
  for (OpenArchive &Archive : Archives)
    for (NewArchiveMember &Member : Archive.Members)
      if (std::optional<Job> Work = planFor(Member, *Builtins.Index))
        Jobs.push_back(std::move(*Work));

  // Each crate is one module, so the largest must not be the last to start.
  sort(Jobs, [](const Job &A, const Job &B) {
    return A.Bitcode.getBufferSize() > B.Bitcode.getBufferSize();
  });
  DefaultThreadPool Threads;
  for (Job &Work : Jobs)
    Threads.async([&Work] { compile(Work); });
  Threads.wait();

  Check(errorCodeToError(sys::fs::create_directories(Output)));
  for (auto [Path, Archive] : zip(Rlibs, Archives))
    Check(writeArchive((Output + "/" + sys::path::filename(Path)).str(),
                       Archive.Members, SymtabWritingMode::NormalSymtab,
                       object::Archive::K_GNU, /*Deterministic=*/true,
                       /*Thin=*/false));
  return 0;
}
