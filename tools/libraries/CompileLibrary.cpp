/// \file
/// stackvm-compile-library: makes one variant of a library from archives of
/// bitcode. The linker's driver runs it; see Link/Store.h there.
///
/// A library has a thousand members, and starting llc for each would take
/// several times as long as compiling it.

#include "Backend.h"
#include "Members.h"
#include "llvm/Analysis/ModuleSummaryAnalysis.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Object/ArchiveWriter.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Parallel.h"
#include "llvm/Support/PluginLoader.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"
#include "llvm/Transforms/Utils/CanonicalizeAliases.h"
#include "llvm/Transforms/Utils/NameAnonGlobals.h"

using namespace llvm;
using namespace llvm::StackVM;

static cl::list<std::string> Archives(cl::Positional, cl::desc("ARCHIVE..."));
static cl::list<std::string>
    Runtime("runtime", cl::desc("An archive whose definitions win"));
static cl::opt<std::string> Output("o", cl::Required, cl::desc("The archive"));
static cl::opt<std::string> TripleName("triple", cl::Required);
static cl::opt<std::string> Features("features", cl::desc("Such as +a,+b"));
static cl::opt<std::string> ABI("abi", cl::desc("The name of the ABI"));
static cl::opt<bool> KeepsExceptions("exceptions");
static cl::opt<std::string> LTOKind("lto", cl::desc("full or thin"));

static ExitOnError Check("stackvm-compile-library: error: ");

static void readArchive(StringRef Path, bool IsOurs,
                        std::vector<std::unique_ptr<MemoryBuffer>> &Files,
                        std::vector<Member> &Members) {
  Files.push_back(Check(errorOrToExpected(MemoryBuffer::getFile(Path))));
  auto Archive = Check(object::Archive::create(*Files.back()));
  Error Failure = Error::success();
  for (const object::Archive::Child &Child : Archive->children(Failure)) {
    Member &Added = Members.emplace_back();
    Added.Original = Check(Child.getMemoryBufferRef());
    Added.IsOurs = IsOurs;
  }
  Check(std::move(Failure));
}

static void parse(Member &M) {
  M.Context = std::make_unique<LLVMContext>();
  if (StringRef Name = M.Original.getBufferIdentifier(); Name.ends_with(".s")) {
    M.IR = std::make_unique<Module>(Name, *M.Context);
    M.IR->setModuleInlineAsm(M.Original.getBuffer());
    M.IR->setDataLayout(Triple(TripleName).computeDataLayout());
  }
  if (identify_magic(M.Original.getBuffer()) != file_magic::bitcode)
    return;
  M.IR = Check(parseBitcodeFile(M.Original, *M.Context));
  retypeAliases(*M.IR);
  if (!KeepsExceptions)
    removeExceptions(*M.IR);
}

static void writeBitcode(Module &M, raw_ostream &Stream) {
  if (LTOKind != "thin")
    return WriteBitcodeToFile(M, Stream);
  // A summary is what makes the linker take a module for ThinLTO's, and it can
  // describe only what has a name, and no alias of an alias.
  ModuleAnalysisManager Unused;
  CanonicalizeAliasesPass().run(M, Unused);
  NameAnonGlobalPass().run(M, Unused);
  ProfileSummaryInfo Profile(M);
  ModuleSummaryIndex Summary = buildModuleSummaryIndex(M, nullptr, &Profile);
  WriteBitcodeToFile(M, Stream, /*ShouldPreserveUseListOrder=*/false, &Summary,
                     /*GenerateHash=*/true);
}

static NewArchiveMember finish(Member &M, const Target &Backend) {
  NewArchiveMember Result(M.Original);
  if (!M.IR)
    return Result;
  std::string Enabled = Features;
  retarget(*M.IR, Triple(TripleName), Enabled);
  SmallVector<char, 0> Bytes;
  raw_svector_ostream Stream(Bytes);
  if (M.JoinsLTO)
    writeBitcode(*M.IR, Stream);
  else
    Check(writeObject(*M.IR,
                      *createMachine(Backend, M.IR->getTargetTriple(), Enabled,
                                     ABI, Reloc::Static),
                      Stream));
  M.IR.reset();
  M.Context.reset();
  Result.Buf = std::make_unique<SmallVectorMemoryBuffer>(std::move(Bytes));
  return Result;
}

int main(int Count, char **Values) {
  InitLLVM Setup(Count, Values);
  cl::ParseCommandLineOptions(Count, Values, "compiles a library of bitcode\n");
  initializeBackendPasses();
  std::string Missing;
  Triple Wanted(TripleName);
  const Target *Backend =
      TargetRegistry::lookupTarget("stackvm", Wanted, Missing);
  if (!Backend)
    Check(createStringError("StackVM's plugin is not loaded"));

  std::vector<std::unique_ptr<MemoryBuffer>> Files;
  std::vector<Member> Members;
  for (const std::string &Path : Runtime)
    readArchive(Path, /*IsOurs=*/true, Files, Members);
  for (const std::string &Path : Archives)
    readArchive(Path, /*IsOurs=*/false, Files, Members);

  parallelForEach(Members, parse);
  replaceDefinitions(Members);
  if (!LTOKind.empty())
    chooseMembersForLTO(Members, Triple(TripleName));
  std::vector<NewArchiveMember> Finished(Members.size());
  parallelFor(0, Members.size(),
              [&](size_t I) { Finished[I] = finish(Members[I], *Backend); });
  Check(writeArchive(Output, Finished, SymtabWritingMode::NormalSymtab,
                     object::Archive::K_GNU, /*Deterministic=*/true,
                     /*Thin=*/false));
  return 0;
}
