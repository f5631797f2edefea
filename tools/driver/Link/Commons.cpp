#include "Link/Commons.h"
#include "Installation.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Constants.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

/// All the tentative definitions of one name.
struct Common {
  SmallSetVector<StringRef, 2> Comdats;
  uint64_t Size = 0, Alignment = 1;
  bool HasRealDefinition = false;
};

using Commons = MapVector<StringRef, Common>;

} // namespace

/// Returns the names whose definitions differ.
static Commons findConflicts(const LinkInputs &Inputs) {
  Commons Found;
  for (const InputFile &File : Inputs.files())
    for (StringRef Comdat : File.comdats()) {
      auto [Name, Layout] = Comdat.rsplit(".common.");
      auto [SizeText, AlignmentText] = Layout.split('.');
      uint64_t Size = 0, Alignment = 0;
      if (SizeText.getAsInteger(10, Size) ||
          AlignmentText.getAsInteger(10, Alignment) ||
          !isPowerOf2_64(Alignment))
        continue;
      Common &Variable = Found[Name];
      Variable.Comdats.insert(Comdat);
      Variable.Size = std::max(Variable.Size, Size);
      Variable.Alignment = std::max(Variable.Alignment, Alignment);
    }
  Found.remove_if([](auto &Entry) { return Entry.second.Comdats.size() < 2; });
  if (!Found.empty())
    for (const InputFile &File : Inputs.files())
      for (const InputSymbol &Symbol : File.Symbols)
        if (auto *Entry = Found.find(Symbol.Name); Entry != Found.end())
          Entry->second.HasRealDefinition |= Symbol.IsDefined && !Symbol.IsWeak;
  return Found;
}

static void define(Module &M, StringRef Name, const Common &Variable) {
  auto Add = [&](const Twine &Symbol, uint64_t Size) {
    Type *T = ArrayType::get(Type::getInt8Ty(M.getContext()), Size);
    auto *Added = new GlobalVariable(M, T, /*isConstant=*/false,
                                     GlobalValue::WeakAnyLinkage,
                                     Constant::getNullValue(T), Symbol);
    Added->setVisibility(GlobalValue::HiddenVisibility);
    return Added;
  };
  if (!Variable.HasRealDefinition) {
    GlobalVariable *Merged = Add(Name, Variable.Size);
    Merged->setAlignment(Align(Variable.Alignment));
    // If another definition is hidden, the linker keeps it so.
    Merged->setVisibility(GlobalValue::DefaultVisibility);
  }
  // A COMDAT is claimed by having a member. A discarded witness refers to the
  // one that is kept.
  Add(Name + ".common", 1);
  for (StringRef Comdat : Variable.Comdats)
    Add(Comdat, 1)->setComdat(M.getOrInsertComdat(Comdat));
}

static std::string createTemporary(StringRef Suffix) {
  SmallString<128> Path;
  if (std::error_code Failure =
          sys::fs::createTemporaryFile("stackvm-common", Suffix, Path))
    fail("cannot make a temporary file: " + Failure.message());
  return std::string(Path);
}

void StackVM::mergeCommonSymbols(LinkPlan &Plan, FileRemover &Remover) {
  Commons Conflicts = findConflicts(*Plan.Inputs);
  if (Conflicts.empty())
    return;
  LLVMContext Context;
  Module M("common symbols", Context);
  M.setTargetTriple(
      Triple(Plan.Command.value("m").value_or("wasm32") + "-unknown-unknown"));
  for (const auto &[Name, Variable] : Conflicts)
    define(M, Name, Variable);

  std::string Bitcode = createTemporary("bc"), Object = createTemporary("o");
  Remover.setFile(Object);
  std::error_code Failure;
  raw_fd_ostream Stream(Bitcode, Failure);
  WriteBitcodeToFile(M, Stream);
  Stream.close();
  // Through LTO, the object would add the default CPU's features to the module.
  int Status = runLLVMTool(llvmTool("llc"),
                           {"-load=" + pluginPath(), "-stackvm", "-mcpu=mvp",
                            "-filetype=obj", Bitcode, "-o", Object});
  std::remove(Bitcode.c_str());
  if (Status != 0)
    fail("cannot merge the definitions of '" + Conflicts.front().first + "'");
  Plan.Command.prepend({Object});
}
