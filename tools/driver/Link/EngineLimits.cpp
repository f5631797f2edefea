#include "Link/EngineLimits.h"
#include "Process.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/BinaryFormat/Wasm.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

/// The most entries that a section may have.
struct Limit {
  uint8_t Section;
  uint64_t Most;
  StringLiteral Entries, Advice;
};

} // namespace

static constexpr StringLiteral Split = "split the program into modules";

// From the JavaScript interface's list of limits, which other engines follow.
static constexpr Limit Limits[] = {
    {wasm::WASM_SEC_TYPE, 1'000'000, "types", Split},
    {wasm::WASM_SEC_IMPORT, 1'000'000, "imports", Split},
    {wasm::WASM_SEC_FUNCTION, 1'000'000, "functions", Split},
    {wasm::WASM_SEC_GLOBAL, 1'000'000, "globals", "export fewer variables"},
    {wasm::WASM_SEC_EXPORT, 1'000'000, "exports", "export fewer symbols"},
    {wasm::WASM_SEC_DATA, 100'000, "data segments",
     "use fewer named sections, and leave out --no-merge-data-segments"},
};

static void checkExports(const DataExtractor &Module, uint64_t Offset,
                         uint64_t Count) {
  StringSet<> Names;
  for (; Count != 0; --Count) {
    uint64_t Length = Module.getULEB128(&Offset);
    StringRef Name = Module.getBytes(&Offset, Length);
    if (!Names.insert(Name).second)
      fail("two things are exported as '" + Name + "'; rename one");
    Module.getU8(&Offset);      // Its kind.
    Module.getULEB128(&Offset); // Its index.
  }
}

void StackVM::checkEngineLimits(const std::string &Path) {
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File)
    fail("cannot read '" + Path + "': " + File.getError().message());
  DataExtractor Module((*File)->getBuffer(), /*IsLittleEndian=*/true,
                       /*AddressSize=*/4);
  // The sections follow the magic number and the version.
  for (uint64_t Offset = 8; Module.isValidOffset(Offset);) {
    uint8_t Section = Module.getU8(&Offset);
    uint64_t Size = Module.getULEB128(&Offset), End = Offset + Size;
    uint64_t Count = Module.getULEB128(&Offset);
    for (const Limit &L : Limits)
      if (L.Section == Section && Count > L.Most)
        fail("the module has " + Twine(Count) + " " + L.Entries +
             ", but engines allow " + Twine(L.Most) + "; " + L.Advice);
    if (Section == wasm::WASM_SEC_EXPORT)
      checkExports(Module, Offset, Count);
    Offset = End;
  }
}
