/// \file
/// stackvm-cc and stackvm-c++: clang, with the plugin and with defaults that
/// make ordinary programs work. Linker.cpp does the rest, if clang links.

#include "ClangRequest.h"
#include "Installation.h"
#include "Launcher.h"
#include "Sanitizers.h"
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
-flto=thin generate code with StackVM in the linker. The C and C++ libraries
follow the flags that the program was compiled with. A program whose name does
not end in .wasm is written as a launcher, which can be run directly.

  -mcpu=mvp, -mcpu=lime1, -mno-exception-handling
                     use no exception instruction: no throw, and no setjmp
  -mexnref           encode exceptions with try_table, as wasm32-wasip2 does;
                     -mno-exnref chooses the legacy encoding
  -pthread           use real threads, through wasi-threads
  --no-launcher      write a plain module, whatever its name
  --keep-module      write OUTPUT.wasm beside the launcher
  --grant=FOLDER     let the launcher's program use FOLDER, until it is installed
  -Wl,--no-shrink    in an optimised link, keep equal functions and padding
  --wasm-opt         run wasm-opt after an optimised link
  --version          print the versions of StackVM and clang
)";

static void addWASIDefaults(const ClangRequest &Request, Words &Flags) {
  std::string Ours = supportPath("sysroot");
  if (!Request.Sysroot)
    Flags.push_back("--sysroot=" + Ours);
  // A sysroot that is wasi-libc alone gets our libc++.
  else if (!sys::fs::exists(*Request.Sysroot + "/include/c++"))
    append_values(Flags, "-stdlib++-isystem", Ours + "/include/c++/v1");
  Flags.push_back("-idirafter" + supportPath("include"));
  // Under the old name, wasm32-wasi, Debian's clang searches the host's
  // headers, and builds find header-only libraries there. They must hide none
  // of ours.
  if (!Request.Sysroot && Request.Target.getOSName() == "wasi")
    append_values(Flags, "-idirafter/usr/local/include",
                  "-idirafter/usr/include");
  // wasi-libc declares these parts of C and POSIX only when it is asked.
  for (std::string Part :
       {"SIGNAL", "PROCESS_CLOCKS", "MMAN", "GETPID", "PTHREAD"})
    Flags.push_back("-D_WASI_EMULATED_" + Part);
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
  Words Flags = pluginFlags();
  append_values(Flags, "--target=wasm32-wasip1", "--no-wasm-opt");
  if (Request.Target.isOSWASI() && Request.Target.isArch32Bit())
    addWASIDefaults(Request, Flags);
  if (Request.UsesTryTable)
    append_values(Flags, "-Xclang=-mllvm", "-Xclang=-wasm-use-legacy-eh=false");
  for (auto [Holds, Attribute] :
       {std::pair(Request.UsesTryTable, TryTableAttribute),
        std::pair(Request.HasMultiValueABI, MultiValueAttribute)})
    if (Holds)
      append_values(Flags, "-Xclang=-default-function-attr",
                    "-Xclang=" + Attribute.str());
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
  if (!Request.Links || !Target.isOSWASI())
    return;
  if (!is_contained({"wasi", "wasip1", "wasip2"}, Target.getOSName()))
    fail("cannot link for '" + Target.str() +
         "'; use wasm32-wasip1 or wasm32-wasip2");
  if (Target.getOSName() == "wasip2" && Request.WantsThreads)
    fail("wasm32-wasip2 has no threads; leave out -pthread, or use "
         "wasm32-wasip1");
}

int main(int Count, char **Values) {
  Words Given = expandArguments(Count, Values);
  LauncherRequest Launcher(Given);
  ClangRequest Request(Given);
  if (Request.AsksHelp) {
    outs() << "usage: " << programName() << Help;
    return 0;
  }
  checkTarget(Request);
  if (Request.Target.isOSWASI())
    refuseUnsupportedSanitizers(Given);
  if (Request.AsksBuiltinsPath && Request.Target.isArch32Bit()) {
    outs() << supportPath("sysroot/lib/wasm32-wasip1/libclang_rt.builtins.a")
           << '\n';
    return 0;
  }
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
  if (Request.Links && Request.Target.isOSWASI())
    Launcher.link(Clang, std::move(Command), Request.Output);
  becomeLLVMTool(Clang, std::move(Command));
}
