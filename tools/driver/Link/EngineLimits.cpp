#include "Link/EngineLimits.h"
#include "Process.h"
#include "llvm/ADT/StringSet.h"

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

void StackVM::checkEngineLimits(const LinkedModule &Module) {
  for (const Limit &L : Limits)
    if (uint64_t Count = Reader{Module.content(L.Section)}.number();
        Count > L.Most)
      fail("the module has " + Twine(Count) + " " + L.Entries +
           ", but engines allow " + Twine(L.Most) + "; " + L.Advice);
  StringSet<> Names;
  for (const wasm::WasmExport &Export : Module.exports())
    if (!Names.insert(Export.Name).second)
      fail("two things are exported as '" + Export.Name + "'; rename one");
}
