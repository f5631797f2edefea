/// \file
/// stackvm-ld, which clang runs in place of wasm-ld. It adds the plugin, for
/// LTO, and the libraries in the variant that the inputs need. Then it runs
/// wasm-ld, and finishes the output.

#include "Installation.h"
#include "Link/Commons.h"
#include "Link/Component.h"
#include "Link/EngineLimits.h"
#include "Link/Exports.h"
#include "Link/Plan.h"
#include "Link/Polish.h"
#include "Link/Store.h"
#include "Link/UnixLibrary.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Sets up the code generator, which the linker runs on bitcode.
static void addCodeGeneration(LinkPlan &Plan) {
  bool UsesTryTable = Plan.Chosen.Generated == Encoding::TryTable;
  Words Flags = {"-mllvm=-load=" + pluginPath(), "-mllvm=-stackvm"};
  if (UsesTryTable)
    Flags.emplace_back("-mllvm=-wasm-use-legacy-eh=false");
  if (Plan.Chosen.HasMultiValueABI)
    Flags.emplace_back("-mllvm=-target-abi=experimental-mv");
  Plan.Command.prepend(Flags);

  // ThinLTO's cache knows neither which backend made an entry nor these flags,
  // so each combination gets a folder of its own.
  for (LinkOption &Option : Plan.Command.Options)
    if (Option.Name == "thinlto-cache-dir")
      Option.Spelling.back() += std::string("/stackvm-") + Fingerprint +
                                (UsesTryTable ? "-exnref" : "") +
                                (Plan.Chosen.HasMultiValueABI ? "-mv" : "");
}

static void explainFailure(const LinkPlan &Plan) {
  if (Plan.Command.has({"shared", "pie"}) &&
      any_of(Plan.Inputs->files(), std::mem_fn(&InputFile::IsOurs)))
    errs() << programName()
           << ": note: StackVM's C and C++ libraries are not position-"
              "independent; build static libraries, or link with -nostdlib\n";
}

/// The output, from when wasm-ld has written it until it is finished. So a step
/// that calls fail() in between leaves no file.
static std::string Unfinished;

int main(int Count, char **Values) {
  LinkCommand Given(expandArguments(Count, Values));
  if (Given.has({"stackvm-prebuild"})) {
    prebuildLibraries();
    return 0;
  }
  if (ComponentStep::answersComponentLinker(Given))
    return 0;
  LinkRequest Request(Given);
  PolishStep Polish(Given, Request.Target);
  if (Request.isWASI() && makesUnixLibrary(Given)) {
    writeUnixLibrary(Given);
    return 0;
  }
  findUnixLibraries(Given);
  dropUnixFlags(Given);
  // wasm-ld answers these and links nothing.
  if (Given.has({"help", "version"}) ||
      (Given.has({"v", "V"}) && Given.values("").empty()))
    becomeLLVMTool(llvmTool("wasm-ld"), Given.words());
  std::optional<ComponentStep> Component;
  if (Request.isComponent())
    Component.emplace(Given);

  LinkPlan Plan = planLink(Given, Request);
  addCodeGeneration(Plan);
  FileRemover Commons;
  mergeCommonSymbols(Plan, Commons);
  if (int Status = runLLVMTool(llvmTool("wasm-ld"), Plan.Command.words())) {
    explainFailure(Plan);
    return Status;
  }

  std::string Output = Plan.Command.output();
  if (!sys::fs::is_regular_file(Output) ||
      Plan.Command.has({"thinlto-index-only"}))
    return 0;
  Unfinished = Output;
  std::atexit([] { std::remove(Unfinished.c_str()); });
  if (Plan.WrapsExports)
    wrapExports(Output, Plan);
  if (!Plan.Command.has({"relocatable"})) {
    LinkedModule Module(Output);
    if (Polish.run(Module, Plan))
      Module.write(Output);
    checkEngineLimits(Module);
  }
  if (Component)
    Component->run(Output);
  Unfinished.clear();
  return 0;
}
