/// \file
/// stackvm-ld, which clang runs in place of wasm-ld. It adds the plugin, for
/// LTO, and the runtime. Working on the command that clang made, it need not
/// know which of clang's flags leave out the libraries or the start file.

#include "Handlers.h"
#include "Installation.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Build systems pass these to every lld. They ask for what wasm-ld does
/// anyway, yet it refuses them.
static constexpr StringRef Redundant[] = {
    "--start-group",  "--end-group",    "--as-needed",
    "--no-as-needed", "--no-undefined", "--allow-shlib-undefined"};

static constexpr StringRef StandardLibraries[] = {"-lc++", "-lc++abi", "-lc"};

static bool mentions(const Words &Command, ArrayRef<StringRef> Prefixes) {
  return any_of(Command, [&](StringRef Word) {
    return any_of(Prefixes, [&](StringRef P) { return Word.starts_with(P); });
  });
}

static bool usesLegacyExceptions(const Words &Command) {
  for (StringRef Word : reverse(Command)) {
    Word.consume_front("-mllvm=");
    auto [Name, Value] = Word.ltrim('-').split('=');
    if (Name == "wasm-use-legacy-eh")
      return !Value.equals_insensitive("false") && Value != "0";
  }
  return true;
}

/// The files that \p Command links, but for the standard libraries.
static Words inputFiles(const Words &Command) {
  Words Folders, Libraries, Files;
  for (size_t I = 0; I < Command.size(); ++I) {
    StringRef Word = Command[I];
    if (!Word.starts_with("-")) {
      Files.emplace_back(Word);
    } else if (!is_contained(StandardLibraries, Word)) {
      StringRef Option = Word.take_front(2), Value = Word.substr(2);
      if (is_contained({"-L", "-l", "-o"}, Word) && I + 1 < Command.size())
        Value = Command[++I];
      if (Option == "-L")
        Folders.emplace_back(Value);
      else if (Option == "-l")
        Libraries.push_back(Value.consume_front(":")
                                ? Value.str()
                                : "lib" + Value.str() + ".a");
    }
  }
  for (const std::string &Library : Libraries)
    for (const std::string &Folder : Folders)
      if (std::string Path = Folder + "/" + Library; sys::fs::exists(Path)) {
        Files.push_back(Path);
        break;
      }
  // Reading a pipe would take its contents from the linker.
  erase_if(Files, [](StringRef F) { return !sys::fs::is_regular_file(F); });
  return Files;
}

/// The runtime is for WASI, with its C library, at a fixed address.
static bool wantsRuntime(const Words &Command) {
  return is_contained(Command, "-L" + supportPath()) &&
         is_contained(Command, "-lc") && none_of(Command, [](StringRef Word) {
           return is_contained(
               {"-shared", "--shared", "-pie", "--pie", "-r", "--relocatable"},
               Word);
         });
}

static void addRuntime(Words &Command) {
  Words Added;
  if (is_contained(Command, "-lc++") || is_contained(Command, "-lc++abi")) {
    if (handlersUseThreadLocals(inputFiles(Command)))
      Added.emplace_back("-lstackvm-rt-atomics");
    // The runtime's entry point sends uncaught exceptions to std::terminate.
    for (std::string &Word : Command)
      if (sys::path::filename(Word) == "crt1-command.o")
        Word = "--undefined=_start";
  }
  append_values(Added,
                usesLegacyExceptions(Command) ? "-lstackvm-rt"
                                              : "-lstackvm-rt-exnref",
                "-lwasi-emulated-signal", "-lwasi-emulated-process-clocks");
  // The linker's 64 KB are too few for programs that were written for Linux.
  if (!mentions(Command, {"stack-size=", "-zstack-size=", "--initial-memory",
                          "--max-memory", "--global-base"}))
    append_values(Added, "-z", "stack-size=8388608");
  // Of two archives that define a symbol, the first wins.
  auto Standard = find_if(Command, [](StringRef Word) {
    return is_contained(StandardLibraries, Word);
  });
  Command.insert(Standard, Added.begin(), Added.end());
}

/// ThinLTO's cache does not know which backend made an entry, or with which
/// encoding of exceptions, so each gets a folder of its own.
static void separateCache(Words &Command) {
  std::string Folder = std::string("/stackvm-") + Fingerprint +
                       (usesLegacyExceptions(Command) ? "" : "-exnref");
  StringRef Previous;
  for (std::string &Word : Command) {
    if (Previous == "--thinlto-cache-dir" ||
        Word.starts_with("--thinlto-cache-dir="))
      Word += Folder;
    Previous = Word;
  }
}

int main(int Count, char **Values) {
  Words Command = expandArguments(Count, Values);
  erase_if(Command, [](StringRef W) { return is_contained(Redundant, W); });
  if (wantsRuntime(Command))
    addRuntime(Command);
  separateCache(Command);
  // Without the last three, LTO drops handlers. They do nothing to code that
  // has none.
  Command.insert(Command.begin(),
                 {"-mllvm=-load=" + pluginPath(), "-mllvm=-stackvm",
                  "-mllvm=-exception-model=wasm", "-mllvm=-wasm-enable-eh",
                  "-mllvm=-wasm-enable-sjlj"});
  becomeLLVMTool(llvmTool("wasm-ld"), std::move(Command));
}
