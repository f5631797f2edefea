#include "Link/Traits.h"
#include "ClangRequest.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;
using namespace llvm::StackVM;

const FeatureSet &StackVM::genericFeatures() {
  static const FeatureSet Generic = {
      "bulk-memory",     "bulk-memory-opt", "call-indirect-overlong",
      "multivalue",      "mutable-globals", "nontrapping-fptoint",
      "reference-types", "sign-ext"};
  return Generic;
}

namespace {

/// LLVM's disassembler, which is needed only to tell where instructions start.
class Decoder {
  Triple Wasm{"wasm32-unknown-unknown"};
  std::unique_ptr<MCRegisterInfo> Registers;
  std::unique_ptr<MCAsmInfo> Syntax;
  std::unique_ptr<MCSubtargetInfo> Subtarget;
  std::unique_ptr<MCContext> Context;
  std::unique_ptr<MCDisassembler> Disassembler;

public:
  Decoder() {
    LLVMInitializeWebAssemblyTargetInfo();
    LLVMInitializeWebAssemblyTargetMC();
    LLVMInitializeWebAssemblyDisassembler();
    std::string Unused;
    const Target &T = *TargetRegistry::lookupTarget(Wasm, Unused);
    Registers.reset(T.createMCRegInfo(Wasm));
    Syntax.reset(T.createMCAsmInfo(*Registers, Wasm, MCTargetOptions()));
    Subtarget.reset(T.createMCSubtargetInfo(Wasm, "", ""));
    Context = std::make_unique<MCContext>(Wasm, Syntax.get(), Registers.get(),
                                          Subtarget.get());
    Disassembler.reset(T.createMCDisassembler(*Subtarget, *Context));
  }

  /// The encoding of the first handler in a function's \p Code.
  Encoding firstHandler(ArrayRef<uint8_t> Code) const {
    constexpr uint8_t Try = 0x06, TryTable = 0x1f;
    if (!is_contained(Code, Try) && !is_contained(Code, TryTable))
      return Encoding::None;
    for (uint64_t Size = 0; !Code.empty(); Code = Code.drop_front(Size)) {
      if (Code.front() == Try || Code.front() == TryTable)
        return Code.front() == Try ? Encoding::Legacy : Encoding::TryTable;
      MCInst Unused;
      if (!Disassembler->getInstruction(Unused, Size, Code, 0, nulls()))
        break;
    }
    return Encoding::None;
  }
};

} // namespace

/// One compilation gives all of an object's handlers the same encoding.
static Encoding encodingOf(const object::WasmObjectFile &Object) {
  static const Decoder Shared;
  for (const wasm::WasmFunction &Function : Object.functions())
    if (Encoding Found = Shared.firstHandler(Function.Body);
        Found != Encoding::None)
      return Found;
  return Encoding::None;
}

/// Whether \p Name is that of the flag that tells if a function's static
/// variable has been initialised.
static bool isGuard(StringRef Name) { return Name.starts_with("_ZGVZ"); }

void Traits::readObject(const object::WasmObjectFile &Object) {
  Features.emplace();
  for (const wasm::WasmFeatureEntry &Feature : Object.getTargetFeatures())
    if (Feature.Prefix == wasm::WASM_FEATURE_PREFIX_USED)
      Features->insert(Feature.Name);
    else if (Feature.Name == "shared-mem")
      ForbidsThreads = true;
  if (!File->IsOurs && Features->contains("exception-handling"))
    Handlers = encodingOf(Object);
  UsesExceptions |= Handlers != Encoding::None;
  HasMultiValueABI =
      is_contained(make_first_range(Object.getProducerInfo().Tools),
                   "StackVM multi-value ABI");

  for (object::SymbolRef Reference : Object.symbols()) {
    const object::WasmSymbol &Symbol = Object.getWasmSymbol(Reference);
    bool IsThreadLocal = Symbol.Info.Flags & wasm::WASM_SYMBOL_TLS;
    DefinesThreadLocals |= IsThreadLocal && Symbol.isDefined();
    ForbidsThreads |= isGuard(Symbol.Info.Name) && !hasAtomics();
    if (Symbol.isBindingLocal())
      continue;
    if (Symbol.isTypeData())
      (IsThreadLocal ? ThreadLocals : PlainVariables)
          .push_back(Symbol.Info.Name);
    // Under the standard ABI, only a local function can have several results.
    else if (Symbol.isTypeFunction() && Symbol.Signature)
      HasMultiValueABI |= Symbol.Signature->Returns.size() > 1;
  }
}

static void addFeatures(const Function &F, FeatureSet &Features) {
  StringRef CPU = F.getFnAttribute("target-cpu").getValueAsString();
  // clang lists the CPU's features too, and other front ends do not.
  FeatureSet Own =
      CPU == "mvp" || CPU == "lime1" ? FeatureSet() : genericFeatures();
  for (StringRef Feature :
       split(F.getFnAttribute("target-features").getValueAsString(), ','))
    if (Feature.consume_front("+"))
      Own.emplace(Feature);
    else if (Feature.consume_front("-"))
      Own.erase(Feature.str());
  Features.merge(Own);
}

void Traits::readBitcode(const Module &M) {
  DenseSet<AttributeSet> Seen;
  for (const Function &F : M) {
    if (F.isDeclaration() ||
        !Seen.insert(F.getAttributes().getFnAttrs()).second)
      continue;
    addFeatures(F, Features ? *Features : Features.emplace());
    if (F.hasFnAttribute(TryTableAttribute))
      Handlers = Encoding::TryTable;
    HasMultiValueABI |= F.hasFnAttribute(MultiValueAttribute);
  }
  UsesExceptions |= File->refersTo("__gxx_personality_wasm0");
  if (!Features)
    return;
  std::vector<StringRef> &Lowered =
      hasAtomics() ? ThreadLocals : PlainVariables;
  for (const GlobalVariable &Variable : M.globals()) {
    ForbidsThreads |= isGuard(Variable.getName()) && !hasAtomics();
    if (!Variable.isThreadLocal())
      continue;
    DefinesThreadLocals |= hasAtomics() && !Variable.isDeclaration();
    if (!Variable.hasLocalLinkage())
      Lowered.push_back(Variable.getName());
  }
  // A handler that catches by type will use this variable of libunwind's.
  if (any_of(M, [](const Function &F) {
        return F.getIntrinsicID() == Intrinsic::eh_typeid_for;
      }))
    Lowered.emplace_back("__wasm_lpad_context");
}

Traits::Traits(const InputFile &File) : File(&File) {
  for (StringRef Thrower :
       {"__cxa_throw", "__cxa_rethrow", "_Unwind_RaiseException"})
    UsesExceptions |= File.refersTo(Thrower);
  StartsThreads =
      File.refersTo("pthread_create") &&
      is_contained(map_range(File.Symbols, std::mem_fn(&InputSymbol::Name)),
                   "__stackvm_compiled_for_threads");
  if (File.Object)
    readObject(*File.Object);
  else
    readBitcode(*File.Bitcode);
}

bool Traits::hasAtomics() const {
  return Features && Features->contains("atomics") &&
         Features->contains("bulk-memory");
}
