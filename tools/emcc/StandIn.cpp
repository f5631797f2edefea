/// \file
/// What Emscripten finds in its LLVM_ROOT. Each tool there is a link to this
/// program, which runs the tool of that name from StackVM's LLVM: clang with
/// the plugin, the linker through stackvm-ld, and the others as they are.

#include "ClangRequest.h"
#include "Emscripten.h"
#include "Installation.h"
#include "Link/Command.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Only when it links does emcc learn which engines a program is for. Binaryen
/// then lowers the features that they lack, or the whole module to JavaScript,
/// and can do neither with multiple results.
static const std::string OneResult = "-stackvm-internal-multivalue=false";

[[noreturn]] static void compile(StringRef Clang, Words Arguments) {
  // Each link asks this, and reads the first version in the answer. Any but the
  // one that it expects is a warning, and under -Werror an error.
  if (const char *Expected = std::getenv(ExpectedLLVMVariable);
      Expected && Arguments == Words{"--version"})
    outs() << "StackVM, in place of clang version " << Expected << ".0\n";
  // emcc always names the target. emconfigure also offers this clang to builds
  // as HOST_CC, for the programs that they run themselves.
  if (any_of(Arguments, [](StringRef Word) {
        return Word == "-target" || Word.starts_with("--target=");
      }))
    if (ClangRequest Request(Arguments); Request.Target.isWasm()) {
      Words Flags = pluginFlags();
      append_values(Flags, "-Xclang=-mllvm", "-Xclang=" + OneResult);
      Arguments = optional(std::move(Flags));
      // Emscripten holds this lock while it builds a library of its own, with
      // -Werror, from sources that may be older than this clang's warnings.
      if (std::getenv("EM_CACHE_IS_LOCKED"))
        Arguments.emplace_back("-w");
      append_range(Arguments, Request.ForClang);
    }
  becomeLLVMTool(llvmTool(Clang), std::move(Arguments));
}

[[noreturn]] static void link(const Words &Arguments) {
  LinkCommand Command(Arguments);
  std::string Arch = Command.has({"mwasm64"}) ? "wasm64" : "wasm32";
  // Before LLVM 22 the stack came after the data unless emcc said otherwise.
  Command.prepend({"--stackvm-target=" + Arch + "-unknown-emscripten",
                   "--no-stack-first", "-mllvm=" + OneResult});
  // Each object also defined the tags that it used, so an Emscripten of that
  // time has none in its libraries. It gives them to dynamic modules itself.
  if (!Command.isPartial())
    Command.append(
        {"--no-whole-archive", supportPath("emscripten/tags-" + Arch + ".a")});
  becomeLLVMTool(linkerPath(), Command.words());
}

int main(int Count, char **Values) {
  StringRef Tool = programName();
  if (Tool == "clang" || Tool == "clang++")
    compile(Tool, expandArguments(Count, Values));
  if (Tool == "wasm-ld")
    link(expandArguments(Count, Values));
  if (!Tool.starts_with("stackvm"))
    becomeLLVMTool(llvmTool(Tool), Words(Values + 1, Values + Count));
  // This also keeps the plugin's hash in the program, where ccache sees it.
  printVersion();
  return 0;
}
