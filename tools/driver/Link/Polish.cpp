#include "Link/Polish.h"
#include "Link/BranchHints.h"
#include "Link/Shrink.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace llvm::StackVM;

static constexpr StringRef DWARFPrefix = ".debug_";

/// wasm-bindgen reads the code of a module with such a section, and rewrites
/// it.
static constexpr StringRef BindgenPrefix = "__wasm_bindgen";

/// The other custom sections that hold indices of functions or offsets in their
/// code, or that name a file which does.
static constexpr StringRef DescribeCode[] = {
    "external_debug_info", "llvm.func_attr.", "metadata.code.",
    "sourceMappingURL"};

PolishStep::PolishStep(LinkCommand &Command, const Triple &Target)
    : AllowsHints(!Command.take("no-branch-hints")) {
  // Emscripten has Binaryen rewrite the module, and find functions by name.
  if (Target.isOSEmscripten())
    AsksToShrink = AllowsHints = false;
  for (const LinkOption &Option : Command.Options)
    if (Option.Name == "shrink" || Option.Name == "no-shrink")
      AsksToShrink = Option.Name == "shrink";
  Command.take("shrink");
  Command.take("no-shrink");
}

/// Whether \p File is part of the standard library of C, C++ or Rust, whose
/// flags the user did not choose.
static bool isStandard(const InputFile &File) {
  static const Regex Names(
      R"((^|/)lib(c|c\+\+[a-z]*|c-printscan-[-a-z]*|clang_rt\.[-a-z0-9]*|dl|)"
      R"(setjmp|unwind|wasi-emulated-[-a-z]*)\.a\(|(^|/)crt1[-a-z]*\.o$|)"
      R"(/lib/rustlib/)");
  return File.IsOurs || Names.match(File.Name);
}

static bool hasSection(const InputFile &File, StringRef Prefix) {
  return any_of(File.Object->sections(), [&](object::SectionRef Section) {
    return File.Object->getWasmSection(Section).Name.starts_with(Prefix);
  });
}

static bool isOptimized(const InputFile &File) {
  if (File.Object)
    return hasSection(File, HintRecordsName);
  // At -O0, clang marks all but a few functions as `optnone`.
  return !all_of(*File.Bitcode, std::mem_fn(&Function::isDeclaration)) &&
         none_of(*File.Bitcode, std::mem_fn(&Function::hasOptNone));
}

static bool hasDWARF(const InputFile &File) {
  if (File.Object)
    return hasSection(File, DWARFPrefix);
  return errorToBool(File.Bitcode->materializeMetadata()) ||
         !File.Bitcode->debug_compile_units().empty();
}

/// Whether \p File has the linker write a function's index or offset into data,
/// or into a section of its own.
static bool storesPlaceOfCode(const InputFile &File) {
  if (File.Bitcode)
    return StringRef(File.Bitcode->getModuleInlineAsm()).contains("@FUNCINDEX");
  return any_of(File.Object->sections(), [&](object::SectionRef Reference) {
    const object::WasmSection &Section = File.Object->getWasmSection(Reference);
    if (Section.Type == wasm::WASM_SEC_CODE ||
        Section.Name == HintRecordsName ||
        Section.Name.starts_with(DWARFPrefix))
      return false;
    return any_of(Section.Relocations, [](const wasm::WasmRelocation &Use) {
      return is_contained(
          {wasm::R_WASM_FUNCTION_INDEX_LEB, wasm::R_WASM_FUNCTION_INDEX_I32,
           wasm::R_WASM_FUNCTION_OFFSET_I32, wasm::R_WASM_FUNCTION_OFFSET_I64},
          Use.Type);
    });
  });
}

bool PolishStep::shrinks(const LinkedModule &Module,
                         const LinkPlan &Plan) const {
  const std::deque<InputFile> &Files = Plan.Inputs->files();
  auto HoldsForUsers = [&](bool (&Test)(const InputFile &)) {
    return any_of(Files, [&](const InputFile &File) {
      return !isStandard(File) && Test(File);
    });
  };
  // Many builds give -O and -g only when they compile.
  if (!(AsksToShrink ? *AsksToShrink : HoldsForUsers(isOptimized)))
    return false;
  if (Module.hasCustom(DWARFPrefix) &&
      (Plan.Command.has({"keep-section"}) || HoldsForUsers(hasDWARF)))
    return false;
  return !Module.hasCustom(DescribeCode) && none_of(Files, storesPlaceOfCode);
}

bool PolishStep::run(LinkedModule &Module, const LinkPlan &Plan) const {
  // Relocations and maps tell where things are in the file as wasm-ld wrote it.
  if (Plan.Command.has({"emit-relocs", "Map", "M", "print-map"}))
    return false;
  bool IsFinal = !Module.hasCustom(BindgenPrefix);
  bool Shrinks = IsFinal && shrinks(Module, Plan);
  if (!Shrinks && !Module.hasCustom(HintRecordsName))
    return false;
  BranchHints Hints(Module);
  if (auto NewIndex = Shrinks ? shrink(Module) : std::nullopt) {
    Hints.renumber(*NewIndex);
    erase_if(Module.Sections, [](const ModuleSection &Section) {
      return Section.Name.starts_with(DWARFPrefix);
    });
  }
  if (IsFinal && AllowsHints && !Module.hasCustom(HintsName))
    Hints.addTo(Module);
  return true;
}
