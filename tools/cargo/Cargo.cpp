/// \file
/// cargo-stackvm: cargo, with a toolchain whose WebAssembly backend is StackVM.
///
/// It changes only the environment, and there none of the variables that hold
/// flags or wrappers. So cargo's arguments, its aliases and other programs'
/// subcommands mean what they always do. docs/internals/cargo.md has the whole.

#include "Configuration.h"
#include "Files.h"
#include "Installation.h"
#include "Toolchain.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace llvm::StackVM;

static constexpr char Help[] =
    R"(usage: cargo stackvm [+TOOLCHAIN] COMMAND [CARGO-OPTION]...
       cargo stackvm [+TOOLCHAIN] --exec PROGRAM [ARG]...

Runs a command of cargo's, such as build, run or test, with StackVM as rustc's
WebAssembly backend. StackVM compiles the standard library too, once, and the C
and C++ of build scripts. Programs run under stackvm-run, unless cargo's
configuration names a runner.

  --target TRIPLE    wasm32-wasip1, which is the default, or
                     wasm32-unknown-unknown
  --exec PROGRAM     run a program that runs cargo itself, such as wasm-pack
  --version          print the version of StackVM
)";

static std::string absolute(StringRef Given) {
  SmallString<128> Path(Given);
  if (std::error_code Failure = sys::fs::make_absolute(Path))
    fail("cannot find the current folder: " + Failure.message());
  return Path.str().str();
}

/// The sysroot of the rustc that cargo would run.
static std::string findSysroot(const CargoConfiguration &Configuration) {
  std::optional<std::string> Named = Configuration.tool("rustc");
  std::string Sysroot =
      StringRef(ask({Named.value_or("rustc"), "--print=sysroot"})).trim().str();
  if (!Named)
    return Sysroot;
  // The plugin goes into the compiler itself. To pass by a script that the user
  // asked for would drop whatever that adds.
  std::string Program = *sys::findProgramByName(*Named);
  for (const std::string &Harmless :
       {Sysroot + "/bin/rustc", installedPath("libexec/stackvm-rust-tools"),
        sys::path::parent_path(Program).str() + "/rustup"})
    if (sys::fs::equivalent(Program, Harmless))
      return Sysroot;
  fail("'" + *Named + "' is not the compiler itself; name '" + Sysroot +
       "/bin/rustc' in its place, and any script in RUSTC_WRAPPER");
}

/// WASI's, unless only the other standard library is installed.
static StringRef defaultTarget(const std::string &Sysroot) {
  for (StringRef Target : RustTargets)
    if (sys::fs::exists(Sysroot + "/lib/rustlib/" + Target + "/lib"))
      return Target;
  return WASITarget;
}

/// Sets the variables that the `cc` crate reads for \p Target alone, so that C
/// for the host is left to the host's compiler.
static void chooseCTools(const RustToolchain &Toolchain, StringRef Target) {
  std::string Underscored = Target.str();
  std::ranges::replace(Underscored, '-', '_');
  // The first spelling wins, and the second survives a shell.
  for (StringRef Suffix : {Target, StringRef(Underscored)}) {
    setVariable("CC_" + Suffix, Toolchain.tool(Target + "-clang"));
    setVariable("CXX_" + Suffix, Toolchain.tool(Target + "-clang++"));
    setVariable("AR_" + Suffix, installedPath("bin/stackvm-ar"));
    setVariable("RANLIB_" + Suffix, installedPath("bin/stackvm-ranlib"));
  }
  // The crate would ask for libstdc++. The user may have chosen, or asked for
  // none with an empty value.
  if (Target == WASITarget && !std::getenv("CXXSTDLIB"))
    setenv(("CXXSTDLIB_" + Underscored).c_str(), "c++", /*replace=*/0);
}

static void chooseRunner(StringRef Target) {
  std::string Runner = installedPath("bin/stackvm-run");
  // cargo splits this variable at spaces, and knows no quotes.
  if (!survivesShell(Runner)) {
    setVariable("PATH", sys::path::parent_path(Runner) + ":" +
                            variable("PATH").value_or("/usr/bin"));
    Runner = "stackvm-run";
  }
  setVariable(cargoVariable("target." + Target + ".runner"),
              Runner + (Target == BareTarget ? " --invoke main" : ""));
}

/// Has every cargo that this process starts use StackVM for WebAssembly.
static RustToolchain enterToolchain(const CargoConfiguration &Configuration) {
  RustToolchain Toolchain = RustToolchain::obtain(findSysroot(Configuration));
  if (std::optional<std::string> Rustdoc = Configuration.tool("rustdoc");
      Rustdoc && !sys::fs::equivalent(*Rustdoc, Toolchain.tool("rustdoc")))
    setVariable(UsersRustdoc, StringRef(*Rustdoc).contains('/')
                                  ? absolute(*Rustdoc)
                                  : *Rustdoc);
  setVariable("RUSTC", Toolchain.tool("rustc"));
  setVariable("RUSTDOC", Toolchain.tool("rustdoc"));
  // An alias may name either target.
  for (StringRef Target : RustTargets) {
    chooseCTools(Toolchain, Target);
    if (!Configuration.hasRunner(Target, Toolchain.upstreamTool("rustc")))
      chooseRunner(Target);
  }
  return Toolchain;
}

/// Takes a `+TOOLCHAIN` out of \p Arguments.
static Words chooseCargo(Words &Arguments) {
  if (!Arguments.front().starts_with('+'))
    return {variable("CARGO").value_or("cargo")};
  // Only rustup's cargo knows the word, and any other says so.
  Words Cargo = {"cargo", Arguments.front()};
  setVariable("RUSTUP_TOOLCHAIN", Arguments.front().substr(1));
  // The first cargo named itself here, and the second would take its word.
  unsetenv("CARGO");
  Arguments.erase(Arguments.begin());
  return Cargo;
}

int main(int Count, char **Values) {
  Words Arguments(Values + 1, Values + Count);
  // cargo repeats the name of the subcommand.
  if (!Arguments.empty() && Arguments.front() == "stackvm")
    Arguments.erase(Arguments.begin());
  if (Arguments.empty() || is_contained({"--help", "-h"}, Arguments.front())) {
    outs() << Help;
    return 0;
  }
  if (is_contained({"--version", "-V"}, Arguments.front())) {
    printVersion();
    return 0;
  }
  // cargo runs each tool in its package's folder.
  for (StringRef Name : {"STACKVM_CACHE", "STACKVM_LLVM_PREFIX"})
    if (std::optional<std::string> Given = variable(Name))
      setVariable(Name, absolute(*Given));

  Words Cargo = chooseCargo(Arguments);
  if (!Arguments.empty() && Arguments.front() == "--exec") {
    Arguments.erase(Arguments.begin());
    if (Arguments.empty())
      fail("--exec needs a program to run");
    // The program chooses its targets, and may build tools for the host.
    enterToolchain(CargoConfiguration(Cargo, {}));
    become(Arguments.front(), Arguments);
  }

  CargoConfiguration Configuration(Cargo, Arguments);
  Words Targets = cargoOption(Arguments, "--target");
  if (Targets.empty())
    Targets = Configuration.values("build.target");
  for_each(Targets, requireRustTarget);
  RustToolchain Toolchain = enterToolchain(Configuration);
  if (Targets.empty())
    setVariable(cargoVariable("build.target"),
                defaultTarget(Toolchain.upstreamSysroot()));
  append_range(Cargo, Arguments);
  become(Cargo.front(), Cargo);
}
