#include "Link/Variant.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;
using namespace llvm::StackVM;

LinkRequest::LinkRequest(LinkCommand &Command)
    : Target(Command.take("stackvm-target").value_or("")),
      WantsThreads(Command.take("stackvm-threads")),
      LTO(Command.take("stackvm-lto").value_or("")) {}

void StackVM::updateTraits(std::vector<Traits> &Known,
                           const LinkInputs &Inputs) {
  for (const InputFile &File : drop_begin(Inputs.files(), Known.size()))
    Known.emplace_back(File);
}

/// The first of the user's files for which \p Holds does, or null.
template <typename Predicate>
static const Traits *first(ArrayRef<Traits> Files, Predicate Holds) {
  for (const Traits &Candidate : Files)
    if (!Candidate.File->IsOurs && std::invoke(Holds, Candidate))
      return &Candidate;
  return nullptr;
}

static std::string quoted(const Traits &Of) {
  return "'" + Of.File->Name + "'";
}

static Encoding chooseEncoding(const LinkCommand &Command,
                               const LinkRequest &Request,
                               ArrayRef<Traits> Files) {
  auto FirstObject = [&](Encoding Kind) {
    return first(Files, [&](const Traits &T) {
      return T.File->Object && T.Handlers == Kind;
    });
  };
  const Traits *Legacy = FirstObject(Encoding::Legacy);
  const Traits *TryTable = FirstObject(Encoding::TryTable);
  if (Legacy && TryTable)
    fail(quoted(*TryTable) + " handles exceptions with try_table, and " +
         quoted(*Legacy) +
         " in the legacy encoding; engines refuse a module with both, so "
         "compile both with -mexnref, or both with -mno-exnref");

  if (auto Flag = Command.llvmValue("wasm-use-legacy-eh")) {
    bool AsksLegacy =
        !StringRef(*Flag).equals_insensitive("false") && Flag != "0";
    if (const Traits *Other = AsksLegacy ? TryTable : Legacy)
      fail(quoted(*Other) +
           " has the other encoding of exceptions than this "
           "link asks for; compile it with " +
           (AsksLegacy ? "-mno-exnref" : "-mexnref"));
    return AsksLegacy ? Encoding::Legacy : Encoding::TryTable;
  }
  if (Legacy)
    return Encoding::Legacy;
  bool IsWished = first(
      Files, [](const Traits &T) { return T.Handlers == Encoding::TryTable; });
  return IsWished || Request.isComponent() ? Encoding::TryTable
                                           : Encoding::Legacy;
}

/// The libraries ask no more of an engine than the program does.
static FeatureSet chooseFeatures(ArrayRef<Traits> Files) {
  auto Tells = [](const Traits &T) { return T.Features.has_value(); };
  if (!first(Files, Tells))
    return genericFeatures();
  FeatureSet Chosen;
  for (const std::string &Feature : genericFeatures())
    if (first(Files, [&](const Traits &T) {
          return T.Features && T.Features->contains(Feature);
        }))
      Chosen.insert(Feature);
  return Chosen;
}

static bool wantsThreads(const LinkCommand &Command, const LinkRequest &Request,
                         ArrayRef<Traits> Files) {
  if (Request.WantsThreads || Command.has({"shared-memory"}))
    return true;
  // Many builds compile with -pthread, and link with only -lpthread.
  return !Command.isPartial() && first(Files, &Traits::StartsThreads);
}

/// Whether, without threads, the libraries' variables must be thread-local.
///
/// The linker takes each file's word on how a variable is addressed. While no
/// file defines a thread-local variable, `__tls_base` is 0 and the two ways
/// agree, so the usual libraries serve any mixture.
static bool needsThreadLocals(ArrayRef<Traits> Files) {
  // LTO spreads one module's features to the code of the others.
  if (first(Files,
            [](const Traits &T) { return T.File->Bitcode && T.hasAtomics(); }))
    return true;
  return first(Files, &Traits::DefinesThreadLocals) &&
         first(Files, [](const Traits &T) {
           return is_contained(T.ThreadLocals, "errno") ||
                  is_contained(T.ThreadLocals, "__wasm_lpad_context");
         });
}

Variant StackVM::chooseVariant(const LinkCommand &Command,
                               const LinkRequest &Request,
                               ArrayRef<Traits> Files) {
  Variant Chosen;
  if (Request.isComponent())
    Chosen.System = "wasm32-wasip2";
  else if (wantsThreads(Command, Request, Files))
    Chosen.System = "wasm32-wasip1-threads";

  Chosen.Generated = chooseEncoding(Command, Request, Files);
  if (first(Files, &Traits::UsesExceptions))
    Chosen.Exceptions = Chosen.Generated;

  Chosen.HasMultiValueABI =
      Command.llvmValue("target-abi") == "experimental-mv" ||
      first(Files, &Traits::HasMultiValueABI);
  Chosen.HasMultiValueRuntime = Chosen.HasMultiValueABI &&
                                Command.llvmValue("stackvm-multivalue-runtime");

  Chosen.Features = chooseFeatures(Files);
  if (Chosen.HasMultiValueABI)
    Chosen.Features.emplace("multivalue");
  if (Chosen.hasThreads() || needsThreadLocals(Files))
    Chosen.Features.insert({"atomics", "bulk-memory", "bulk-memory-opt"});

  const Traits *Bitcode =
      first(Files, [](const Traits &T) { return T.File->Bitcode != nullptr; });
  // Control-flow integrity and -fwhole-program-vtables need every bitcode file
  // to have been compiled for them, which the libraries are not.
  bool TestsTypes = first(Files, [](const Traits &T) {
    return T.File->Bitcode && !T.File->IsOurs &&
           any_of(*T.File->Bitcode, [](const Function &F) {
             return F.isIntrinsic() && F.getName().contains(".type.");
           });
  });
  if (!Request.LTO.empty() && Bitcode && !TestsTypes && !Command.isPartial()) {
    Chosen.LTO = Request.LTO;
    Chosen.BitcodeTriple = Bitcode->File->Bitcode->getTargetTriple().str();
  }
  return Chosen;
}

std::optional<std::string> StackVM::findABIMismatch(ArrayRef<Traits> Files) {
  if (none_of(Files, std::mem_fn(&Traits::HasMultiValueABI)))
    return std::nullopt;
  struct Use {
    const Traits *By;
    const wasm::WasmSignature *Signature;
  };
  StringMap<Use> Definitions;
  for (bool Defining : {true, false})
    for (const Traits &File : Files) {
      const object::WasmObjectFile *Object = File.File->Object.get();
      if (!Object)
        continue;
      // A function whose address alone is taken may be declared with any type.
      DenseSet<uint32_t> Called;
      for (object::SectionRef Section : Object->sections())
        for (const wasm::WasmRelocation &R :
             Object->getWasmSection(Section).Relocations)
          if (!Defining && R.Type == wasm::R_WASM_FUNCTION_INDEX_LEB)
            Called.insert(R.Index);
      for (auto [Index, Reference] : enumerate(Object->symbols())) {
        const object::WasmSymbol &Symbol = Object->getWasmSymbol(Reference);
        if (!Symbol.isTypeFunction() || Symbol.isBindingLocal())
          continue;
        if (Defining && Symbol.isDefined())
          Definitions.try_emplace(Symbol.Info.Name,
                                  Use{&File, Symbol.Signature});
        auto [Definer, Defined] = Definitions.lookup(Symbol.Info.Name);
        if (!Called.contains(Index) || !Definer ||
            *Defined == *Symbol.Signature)
          continue;
        // Other mismatches are mistakes in the source, which the linker
        // reports.
        if (File.HasMultiValueABI != Definer->HasMultiValueABI)
          return quoted(File) + " calls '" + Symbol.Info.Name.str() + "' in " +
                 quoted(*Definer) +
                 ", but only one of them has the multi-value ABI; compile the "
                 "whole program with the same -target-abi";
      }
    }
  return std::nullopt;
}

void StackVM::checkFitForThreads(ArrayRef<Traits> Files) {
  if (const Traits *Unfit = first(Files, &Traits::ForbidsThreads))
    fail(quoted(*Unfit) + " was compiled for a single thread, but the program "
                          "has threads; compile it with -pthread");
}

void StackVM::checkThreadLocals(ArrayRef<Traits> Files) {
  if (none_of(Files, std::mem_fn(&Traits::DefinesThreadLocals)))
    return;
  StringMap<const Traits *> ThreadLocalIn;
  for (const Traits &File : Files)
    for (StringRef Name : File.ThreadLocals)
      ThreadLocalIn.try_emplace(Name, &File);
  for (const Traits &File : Files)
    for (StringRef Name : File.PlainVariables)
      if (const Traits *Other = ThreadLocalIn.lookup(Name))
        fail("'" + Name + "' is thread-local in " + quoted(*Other) +
             ", which was built with atomics, but not in " + quoted(File) +
             "; build both the same way");
}
