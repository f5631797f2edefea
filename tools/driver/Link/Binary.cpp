#include "Link/Binary.h"
#include "Process.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileOutputBuffer.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace llvm::StackVM;

/// The magic number and the version.
static constexpr StringRef Header("\0asm\1\0\0\0", 8);

LinkedModule::LinkedModule(const std::string &Path) {
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File)
    fail("cannot read '" + Path + "': " + File.getError().message());
  Reader In{(*File)->getBuffer()};
  bool IsModule = In.raw(Header.size()) == Header;
  while (IsModule && !In.atEnd()) {
    uint8_t Id = In.byte();
    Reader Content{In.sized()};
    StringRef Name = Id == wasm::WASM_SEC_CUSTOM ? Content.sized() : "";
    Sections.push_back({Id, Name.str(), Content.Rest.str()});
  }
  if (!IsModule || In.HasFailed)
    fail("'" + Path + "' is not a whole WebAssembly module");
}

void LinkedModule::write(const std::string &Path) const {
  Bytes Out = Bytes().raw(Header);
  for (const auto &[Id, Name, Content] : Sections) {
    Bytes Label = Id == wasm::WASM_SEC_CUSTOM ? Bytes().sized(Name) : Bytes();
    Out.op(Id, Label.Data.size() + Content.size()).raw(Label.Data).raw(Content);
  }
  // As in wasm-ld, the file is replaced at once, and is executable.
  ExitOnError Check((programName() + ": error: " + Path + ": ").str());
  std::unique_ptr<FileOutputBuffer> File = Check(FileOutputBuffer::create(
      Path, Out.Data.size(), FileOutputBuffer::F_executable));
  copy(Out.Data, File->getBufferStart());
  Check(File->commit());
}

StringRef LinkedModule::content(uint8_t Id) const {
  for (const ModuleSection &Section : Sections)
    if (Section.Id == Id)
      return Section.Content;
  return "";
}

bool LinkedModule::hasCustom(ArrayRef<StringRef> Prefixes) const {
  return any_of(Sections, [&](const ModuleSection &Section) {
    return any_of(Prefixes, [&](StringRef Prefix) {
      return Section.Name.starts_with(Prefix);
    });
  });
}

static void skipLimits(Reader &In) {
  uint64_t Flags = In.number();
  In.number();
  if (Flags & wasm::WASM_LIMITS_FLAG_HAS_MAX)
    In.number();
  if (Flags & wasm::WASM_LIMITS_FLAG_HAS_PAGE_SIZE)
    In.number();
}

uint32_t LinkedModule::countImports(uint8_t Kind) const {
  Reader In{content(wasm::WASM_SEC_IMPORT)};
  uint32_t Found = 0;
  for (uint64_t Count = In.count(); Count != 0; --Count) {
    In.sized(); // The module.
    In.sized(); // The field.
    uint8_t Own = In.byte();
    Found += Own == Kind;
    // A type comes first, or for a tag an attribute. wasm-ld writes each type
    // as one number.
    if (Own != wasm::WASM_EXTERNAL_MEMORY)
      In.number();
    if (Own == wasm::WASM_EXTERNAL_MEMORY || Own == wasm::WASM_EXTERNAL_TABLE)
      skipLimits(In);
    else if (Own != wasm::WASM_EXTERNAL_FUNCTION)
      In.number(); // Whether a global is mutable, or a tag's type.
  }
  return Found;
}

std::vector<wasm::WasmExport> LinkedModule::exports() const {
  Reader In{content(wasm::WASM_SEC_EXPORT)};
  std::vector<wasm::WasmExport> Exports(In.count());
  for (wasm::WasmExport &Export : Exports)
    Export = {In.sized(), In.byte(), static_cast<uint32_t>(In.number())};
  return Exports;
}

std::vector<StringRef> LinkedModule::bodies() const {
  Reader In{content(wasm::WASM_SEC_CODE)};
  std::vector<StringRef> Bodies(In.count());
  for (StringRef &Body : Bodies)
    Body = In.sized();
  return Bodies;
}

Bytes StackVM::editFunctionNames(StringRef Old,
                                 function_ref<Bytes(StringRef)> Edit) {
  Bytes New;
  for (Reader In{Old}; !In.atEnd();) {
    uint8_t Kind = In.byte();
    StringRef Content = In.sized();
    New.byte(Kind).sized(Kind == wasm::WASM_NAMES_FUNCTION ? Edit(Content).Data
                                                           : Content.str());
  }
  return New;
}
