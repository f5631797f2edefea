/// \file
/// stackvm-cc and stackvm-c++: clang, with the plugin and with defaults that
/// make ordinary programs work. Linker.cpp does the rest, if clang links.

#include "ClangRequest.h"
#include "Installation.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace llvm::StackVM;

static constexpr char Help[] =
    R"( [CLANG-OPTION | @FILE | FILE]...

Runs )" STACKVM_CLANG
    R"( with StackVM as its backend, for wasm32-wasip1 unless --target
names another WebAssembly triple. `clang-22 --help` lists the options.

C++ exceptions, setjmp and stack protectors need no flag, and -flto and
-flto=thin generate code with StackVM in the linker.

  -mcpu=mvp, -mcpu=lime1, -mno-exception-handling
                     use no exception instruction: no throw, and no setjmp
  -mllvm -wasm-use-legacy-eh=false
                     encode exceptions with try_table; give it when linking too
  --wasm-opt         run wasm-opt after an optimised link
  --version          print the versions of StackVM and clang
)";

/// Debian's C and C++ libraries, under the name that clang looks for.
static std::string defaultSysroot() {
  std::string Sysroot = supportPath("sysroot");
  if (!sys::fs::exists(Sysroot + "/lib/wasm32-wasip1/libc.a"))
    fail("the C library for WASI is missing; install wasi-libc, or give "
         "--sysroot");
  return Sysroot;
}

static void addWASIDefaults(const ClangRequest &Request, Words &Flags) {
  if (!Request.HasSysroot)
    Flags.push_back("--sysroot=" + defaultSysroot());
  // Naming this folder also asks Linker.cpp for the runtime.
  Flags.push_back("-L" + supportPath());
  Flags.push_back("-idirafter" + supportPath("include"));
  // Under the old name, wasm32-wasi, Debian's clang searches the host's
  // headers, and builds find header-only libraries there. They must hide none
  // of ours.
  if (!Request.HasSysroot && Request.Target.getOSName() == "wasi")
    append_values(Flags, "-idirafter/usr/local/include",
                  "-idirafter/usr/include");
  // signal() and clock() are standard C, yet wasi-libc wants to be asked.
  append_values(Flags, "-D_WASI_EMULATED_SIGNAL",
                "-D_WASI_EMULATED_PROCESS_CLOCKS");
  // A precompiled header loses this file's effect, and clang would not read it
  // again under the same name.
  append_values(Flags, "-imacros",
                Request.HasCode ? "stackvm-redefinable.h"
                                : "./stackvm-redefinable.h");
  if (Request.AllowsExceptions)
    append_values(Flags, "-fwasm-exceptions", "-mexception-handling",
                  "-Xclang=-mllvm", "-Xclang=-wasm-enable-sjlj");
  else // Or clang would accept a `catch`, and drop it.
    Flags.emplace_back("-fno-exceptions");
}

/// The flags that go before the user's, so that the user's win.
static Words defaults(const ClangRequest &Request) {
  // Unlike -mllvm, -Xclang passes the assembler by, which cannot load a plugin.
  Words Flags = {"--target=wasm32-wasip1", "-fplugin=" + pluginPath(),
                 "-Xclang=-mllvm", "-Xclang=-stackvm", "--no-wasm-opt"};
  if (Request.Target.isOSWASI() && Request.Target.isArch32Bit())
    addWASIDefaults(Request, Flags);
  // Only then, since clang counts a linker flag as something to link.
  if (Request.Links)
    for (const std::string &Flag : Request.ForLinker)
      append_values(Flags, "-Xlinker", Flag);
  return Flags;
}

static void checkTarget(const ClangRequest &Request) {
  const Triple &Target = Request.Target;
  if (!Target.isWasm())
    fail("StackVM compiles for WebAssembly, but the target is '" +
         Target.str() + "'");
  if (Request.Links && Target.isOSWASI() && Target.getOSName() != "wasi" &&
      Target.getOSName() != "wasip1")
    fail("cannot link a component for '" + Target.str() +
         "'; compile with -c, and link with wasm-component-ld");
}

int main(int Count, char **Values) {
  ClangRequest Request(expandArguments(Count, Values));
  if (Request.AsksHelp) {
    outs() << "usage: " << programName() << Help;
    return 0;
  }
  checkTarget(Request);
  std::string Clang = llvmTool(STACKVM_CLANG);
  Words Command = optional(defaults(Request));
  const Words &Arguments = Request.ForClang;
  // The linker is named last, to win over -fuse-ld=lld. Inputs follow a `--`.
  auto Inputs = find(Arguments, "--");
  Command.insert(Command.end(), Arguments.begin(), Inputs);
  append_range(Command, optional({"-fuse-ld=" + linkerPath()}));
  Command.insert(Command.end(), Inputs, Arguments.end());
  if (Request.AsksVersion)
    printVersion();
  becomeLLVMTool(Clang, std::move(Command));
}
