#include "Link/Component.h"
#include "Installation.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace llvm::StackVM;

static constexpr StringRef OwnOptions[] = {"adapt",
                                           "component-type",
                                           "merge-imports-based-on-semver",
                                           "realloc-via-memory-grow",
                                           "reject-legacy-names",
                                           "string-encoding",
                                           "validate-component",
                                           "wasi-adapter"};

/// The variable of the environment that names the module to copy.
static constexpr char LinkedModule[] = "STACKVM_LINKED_MODULE";

ComponentStep::ComponentStep(LinkCommand &Command) {
  erase_if(Command.Options, [&](const LinkOption &Option) {
    bool IsOwn = is_contained(OwnOptions, Option.Name);
    if (IsOwn)
      append_range(Flags, Option.Spelling);
    return IsOwn;
  });
  if (Command.take("skip-wit-component") || Command.isPartial())
    return;
  ErrorOr<std::string> Found = sys::findProgramByName("wasm-component-ld");
  if (!Found)
    fail("a component needs 'wasm-component-ld', which is not on the PATH; it "
         "comes with Rust and with wasi-sdk. For the core module alone, add "
         "-Wl,--skip-wit-component");
  Tool = *Found;
}

void ComponentStep::run(const std::string &Path) const {
  if (Tool.empty())
    return;
  setenv(LinkedModule, Path.c_str(), /*replace=*/true);
  Words Command = {"--wasm-ld-path", linkerPath(), "--output=" + Path};
  append_range(Command, Flags);
  if (runTool(Tool, Command) != 0)
    fail("cannot make a component of '" + Path + "'");
}

bool ComponentStep::answersComponentLinker(const LinkCommand &Command) {
  const char *Module = std::getenv(LinkedModule);
  if (!Module)
    return false;
  if (std::error_code Failure = sys::fs::copy_file(Module, Command.output()))
    fail("cannot copy '" + Twine(Module) + "': " + Failure.message());
  return true;
}
