#include "Link/Inputs.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace llvm::StackVM;

SmallVector<StringRef> InputFile::comdats() const {
  if (Object)
    return to_vector(Object->linkingData().Comdats);
  return to_vector(Bitcode->getComdatSymbolTable().keys());
}

bool InputFile::refersTo(StringRef Symbol) const {
  return any_of(Symbols, [&](const InputSymbol &S) {
    return !S.IsDefined && S.Name == Symbol;
  });
}

static std::unique_ptr<MemoryBuffer> open(const std::string &Path) {
  // Reading a pipe would take its contents from the linker.
  if (!sys::fs::is_regular_file(Path))
    return nullptr;
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  return File ? std::move(*File) : nullptr;
}

Words StackVM::symbolsOf(const std::string &Path) {
  Words Names;
  if (std::unique_ptr<MemoryBuffer> File = open(Path))
    if (auto Archive = expectedToOptional(object::Archive::create(*File)))
      for (const object::Archive::Symbol &Symbol : (*Archive)->symbols())
        Names.emplace_back(Symbol.getName());
  return Names;
}

LinkInputs::LinkInputs(const LinkCommand &Command) {
  bool IsWhole = false, IsLazy = false;
  for (const auto &[Name, Value, Spelling] : Command.Options) {
    if (Name == "whole-archive" || Name == "no-whole-archive")
      IsWhole = Name == "whole-archive";
    else if (Name == "start-lib" || Name == "end-lib")
      IsLazy = Name == "start-lib";
    else if (Name.empty())
      addFile(Value, /*IsOurs=*/false, IsWhole, IsLazy);
    else if (Name == "library")
      addFile(Command.findLibrary(Value).value_or(""), /*IsOurs=*/false,
              IsWhole, IsLazy);
  }
  for (StringRef Option : {"undefined", "export", "export-if-defined"})
    for (const std::string &Symbol : Command.values(Option))
      require(Symbol);
  for (const std::string &Symbol : Command.values("wrap"))
    require("__wrap_" + Symbol);
  if (!Command.has({"no-entry", "shared", "relocatable"}))
    require(Command.value("entry").value_or("_start"));
}

void LinkInputs::addOurs(const std::string &Archive) {
  addFile(Archive, /*IsOurs=*/true, /*IsWhole=*/false, /*IsLazy=*/false);
}

void LinkInputs::addFile(const std::string &Path, bool IsOurs, bool IsWhole,
                         bool IsLazy) {
  std::unique_ptr<MemoryBuffer> Opened = open(Path);
  if (!Opened)
    return;
  MemoryBufferRef File = *Buffers.emplace_back(std::move(Opened));
  if (auto Archive = expectedToOptional(object::Archive::create(File)))
    return addArchive(*Archives.emplace_back(std::move(*Archive)), IsOurs,
                      IsWhole);
  Members.push_back({Path, File, IsOurs});
  if (IsLazy)
    offer(Members.back());
  else
    load(Members.back());
}

void LinkInputs::addArchive(const object::Archive &Archive, bool IsOurs,
                            bool IsWhole) {
  DenseMap<uint64_t, Lazy *> ByOffset;
  Error Failure = Error::success();
  for (const object::Archive::Child &Child : Archive.children(Failure)) {
    auto Buffer = expectedToOptional(Child.getMemoryBufferRef());
    if (!Buffer)
      continue;
    StringRef Name = Buffer->getBufferIdentifier();
    Members.push_back(
        {(Archive.getFileName() + "(" + Name + ")").str(), *Buffer, IsOurs});
    ByOffset[Child.getChildOffset()] = &Members.back();
    if (IsWhole)
      load(Members.back());
    else if (!IsOurs)
      offer(Members.back());
  }
  consumeError(std::move(Failure));
  // The index is far quicker to read than the members, but the linker does not
  // need one, and the host's `ar` leaves WebAssembly's symbols out of it.
  if (IsOurs)
    for (const object::Archive::Symbol &Symbol : Archive.symbols())
      offer(*ByOffset.lookup(cantFail(Symbol.getMember()).getChildOffset()),
            Symbol.getName());
}

void LinkInputs::offer(Lazy &Member) {
  if (std::optional<InputFile> File = read(Member))
    for (const InputSymbol &Symbol : File->Symbols)
      if (Symbol.IsDefined)
        offer(Member, Symbol.Name);
}

void LinkInputs::offer(Lazy &Member, StringRef Symbol) {
  Resolution &Known = Table[Symbol];
  if (Known.IsDefined || Known.Offer)
    return;
  Known.Offer = &Member;
  if (Known.IsWanted)
    load(Member);
}

void LinkInputs::require(StringRef Symbol) {
  Resolution &Known = Table[Symbol];
  Known.IsWanted = true;
  if (!Known.IsDefined && Known.Offer)
    load(*Known.Offer);
}

void LinkInputs::load(Lazy &First) {
  // Each member comes with the symbol that it is wanted for, which another may
  // have defined by its turn.
  SmallVector<std::pair<Lazy *, const Resolution *>> Pending = {{&First, {}}};
  while (!Pending.empty()) {
    auto [Member, Cause] = Pending.pop_back_val();
    if ((Cause && Cause->IsDefined) || std::exchange(Member->IsLoaded, true))
      continue;
    std::optional<InputFile> File = read(*Member);
    if (!File)
      continue;
    for (const InputSymbol &Symbol :
         reverse(Files.emplace_back(std::move(*File)).Symbols)) {
      Resolution &Known = Table[Symbol.Name];
      Known.IsDefined |= Symbol.IsDefined;
      if (Symbol.IsDefined || Symbol.IsWeak)
        continue;
      Known.IsWanted = true;
      if (Known.Offer)
        Pending.emplace_back(Known.Offer, &Known);
    }
  }
}

std::optional<InputFile> LinkInputs::read(const Lazy &Member) {
  InputFile File{Member.Name, Member.IsOurs, {}, {}, {}, {}};
  if (identify_magic(Member.Buffer.getBuffer()) == file_magic::bitcode) {
    auto Parts = expectedToOptional(getBitcodeModuleList(Member.Buffer));
    if (!Parts || Parts->empty())
      return std::nullopt;
    for (BitcodeModule &Part : *Parts) {
      auto Read = expectedToOptional(Part.getLazyModule(
          Context, /*ShouldLazyLoadMetadata=*/true, /*IsImporting=*/false));
      if (!Read)
        return std::nullopt;
      for (const GlobalValue &Value : (*Read)->global_values())
        if (!Value.hasLocalLinkage() && !Value.getName().starts_with("llvm."))
          File.Symbols.push_back(
              {GlobalValue::dropLLVMManglingEscape(Value.getName()),
               !Value.isDeclarationForLinker(), Value.isWeakForLinker()});
      (File.Bitcode ? File.VirtualTables : File.Bitcode) = std::move(*Read);
    }
    return File;
  }
  auto Read = expectedToOptional(
      object::ObjectFile::createWasmObjectFile(Member.Buffer));
  if (!Read || !(*Read)->isRelocatableObject())
    return std::nullopt;
  File.Object = std::move(*Read);
  for (object::SymbolRef Reference : File.Object->symbols()) {
    const object::WasmSymbol &Symbol = File.Object->getWasmSymbol(Reference);
    if (!Symbol.isBindingLocal())
      File.Symbols.push_back(
          {Symbol.Info.Name, Symbol.isDefined(), Symbol.isBindingWeak()});
  }
  return File;
}

bool LinkInputs::isDefined(StringRef Symbol) const {
  return Table.lookup(Symbol).IsDefined;
}

bool LinkInputs::lacksSymbolOf(const std::string &Archive) const {
  return any_of(symbolsOf(Archive), [&](StringRef Symbol) {
    Resolution Known = Table.lookup(Symbol);
    return Known.IsWanted && !Known.IsDefined;
  });
}
