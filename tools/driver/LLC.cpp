/// \file
/// stackvm-llc: llc, with the plugin loaded and chosen.

#include "Installation.h"
#include "Process.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace llvm::StackVM;

static constexpr char Help[] = R"( [LLC-OPTION | @FILE]... [FILE]

Runs llc with StackVM as its backend, on LLVM IR or bitcode for WebAssembly.
--help-list lists all of llc's options.

  -o FILE              the output
  -filetype=obj        write an object, not assembly
  -mtriple=TRIPLE      the target, if the input names none: wasm32-wasip1
  -O0 ... -O3          the level; -O2 by default
  -mattr=+multivalue -target-abi=experimental-mv
                       return a struct as several results
  --version            print the versions of StackVM and LLVM
)";

int main(int Count, char **Values) {
  Words Arguments = expandArguments(Count, Values);
  bool AsksVersion = false;
  for (auto [Index, Word] : enumerate(Arguments)) {
    if (!Word.starts_with('-'))
      continue;
    auto [Name, Value] = StringRef(Word).ltrim('-').split('=');
    if (Name == "help" || Name == "h") {
      outs() << "usage: " << programName() << Help;
      return 0;
    }
    AsksVersion |= Name == "version";
    if (Name != "march")
      continue;
    if (Value.empty() && Index + 1 < Arguments.size())
      Value = Arguments[Index + 1];
    if (!is_contained({"stackvm", "wasm32", "wasm64"}, Value))
      fail("StackVM compiles for WebAssembly, but -march is '" + Value + "'");
  }
  std::string Tool = llvmTool("llc");
  // -stackvm covers a later -march=wasm32, and stops llc if the load fails.
  Words Command = {"-load=" + pluginPath(), "-stackvm", "-march=stackvm",
                   "-stackvm-remove-unfinished-output"};
  append_range(Command, Arguments);
  if (AsksVersion)
    printVersion();
  becomeLLVMTool(Tool, std::move(Command));
}
