#include "Handlers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/Wasm.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

/// An input of each kind, if there is one.
struct Witnesses {
  std::string ThreadLocal;
  std::string Plain;
};

} // namespace

static bool hasThreadLocals(ArrayRef<StringRef> Features) {
  return is_contained(Features, "atomics") &&
         is_contained(Features, "bulk-memory");
}

static void readObject(MemoryBufferRef Buffer, const std::string &Name,
                       Witnesses &Found) {
  auto Object =
      expectedToOptional(object::ObjectFile::createWasmObjectFile(Buffer));
  if (!Object || none_of((*Object)->symbols(), [&](object::SymbolRef Symbol) {
        const object::WasmSymbol &S = (*Object)->getWasmSymbol(Symbol);
        return S.isUndefined() && S.Info.Name == "__wasm_lpad_context";
      }))
    return;
  SmallVector<StringRef> Features;
  for (const wasm::WasmFeatureEntry &Feature : (*Object)->getTargetFeatures())
    if (Feature.Prefix == wasm::WASM_FEATURE_PREFIX_USED)
      Features.push_back(Feature.Name);
  (hasThreadLocals(Features) ? Found.ThreadLocal : Found.Plain) = Name;
}

static void readBitcode(MemoryBufferRef Buffer, const std::string &Name,
                        Witnesses &Found) {
  LLVMContext Context;
  auto M = expectedToOptional(
      getLazyBitcodeModule(Buffer, Context, /*ShouldLazyLoadMetadata=*/true));
  if (!M)
    return;
  bool CatchesByType = false;
  for (const Function &F : **M) {
    CatchesByType |= F.getName().starts_with("llvm.eh.typeid.for");
    SmallVector<StringRef> Features;
    for (StringRef Feature :
         split(F.getFnAttribute("target-features").getValueAsString(), ','))
      if (Feature.consume_front("+"))
        Features.push_back(Feature);
    // Even with no handler here: LTO spreads features to other modules' code.
    if (hasThreadLocals(Features)) {
      Found.ThreadLocal = Name;
      return;
    }
  }
  if (CatchesByType)
    Found.Plain = Name;
}

static void readCode(MemoryBufferRef Buffer, const std::string &Name,
                     Witnesses &Found) {
  if (identify_magic(Buffer.getBuffer()) == file_magic::bitcode)
    readBitcode(Buffer, Name, Found);
  else
    readObject(Buffer, Name, Found);
}

static void readFile(const std::string &Path, Witnesses &Found) {
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File)
    return;
  auto Archive = expectedToOptional(object::Archive::create(**File));
  if (!Archive)
    return readCode(**File, Path, Found);
  Error Failure = Error::success();
  for (const object::Archive::Child &Child : (*Archive)->children(Failure))
    if (auto Member = expectedToOptional(Child.getMemoryBufferRef()))
      readCode(*Member, Path + "(" + Member->getBufferIdentifier().str() + ")",
               Found);
  consumeError(std::move(Failure));
}

bool StackVM::handlersUseThreadLocals(const Words &Files) {
  Witnesses Found;
  for (const std::string &Path : Files)
    readFile(Path, Found);
  if (!Found.ThreadLocal.empty() && !Found.Plain.empty())
    fail("'" + Found.ThreadLocal + "' was built with atomics, and '" +
         Found.Plain +
         "', which catches exceptions, without; build both the same way");
  return !Found.ThreadLocal.empty();
}
