/// \file
/// stackvm-emcc and its kin: each runs the command of Emscripten's that it is
/// named after, with StackVM as the backend. One program serves them all, and
/// looks at the name of its file.
///
/// emcmake, emconfigure and emmake write the path of Emscripten's own emcc into
/// a build, whatever CC said before. A later `make` would then run without our
/// environment, so our versions of these put our commands in its place.

#include "Emscripten.h"
#include "Installation.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace llvm::StackVM;

static constexpr char Help[] = R"(
Runs the Emscripten on the PATH with StackVM as its backend. The system
libraries are compiled by StackVM too, into a cache of their own, which
`stackvm-em-config CACHE` names.

  stackvm-emcc -O2 main.c -o main.js
  stackvm-emcmake cmake -B build && cmake --build build
  stackvm-emconfigure ./configure && make
  stackvm-emmake make

The arguments are those of Emscripten's command, whose own help follows.

)";

/// Asks for Emscripten's root and our variables, one to a line, for CMake.
static constexpr StringRef Describe = "--stackvm-environment";
/// Marks the run of this program that emconfigure or emmake starts.
static constexpr StringRef Inside = "--stackvm-inside";

static constexpr std::pair<const char *, StringRef> BuildTools[] = {
    {"CC", "emcc"},       {"CXX", "em++"}, {"LD", "emcc"},
    {"LDSHARED", "emcc"}, {"AR", "emar"},  {"RANLIB", "emranlib"}};

[[noreturn]] static void becomeBuild(const Words &Command) {
  for (auto [Variable, Tool] : BuildTools)
    setenv(Variable, commandForBuilds(Tool).c_str(), /*overwrite=*/1);
  // Builds append `cc`, `ar` and so on to this.
  std::string Compiler = commandForBuilds("emcc");
  setenv("CROSS_COMPILE", StringRef(Compiler).drop_back(2).str().c_str(),
         /*overwrite=*/1);
  become(Command.front(), Command);
}

/// Removes from cmake's \p Arguments the user's toolchain file, and returns it.
static std::string takeToolchainFile(Words &Arguments) {
  const char *Default = std::getenv("CMAKE_TOOLCHAIN_FILE");
  std::string File = Default ? Default : "";
  Words Kept;
  for (size_t I = 0; I < Arguments.size(); ++I) {
    std::string Option = Arguments[I];
    bool IsPair =
        (Option == "-D" || Option == "--toolchain") && I + 1 < Arguments.size();
    if (IsPair)
      Option += (Option == "-D" ? "" : "=") + Arguments[I + 1];
    auto [Name, Value] = StringRef(Option).split('=');
    if (Name == "--toolchain" ||
        Name.split(':').first == "-DCMAKE_TOOLCHAIN_FILE") {
      File = Value;
      I += IsPair;
    } else {
      Kept.push_back(Arguments[I]);
    }
  }
  Arguments = std::move(Kept);
  return File;
}

static void addToolchain(Words &Arguments) {
  std::string Ours = installedPath("share/stackvm/stackvm-emscripten.cmake");
  // Ours then reads the user's, which may well include Emscripten's.
  if (std::string Users = takeToolchainFile(Arguments);
      !Users.empty() && !sys::fs::equivalent(Users, Ours))
    Arguments.push_back("-DSTACKVM_INNER_TOOLCHAIN_FILE=" + Users);
  append_values(Arguments, "-DCMAKE_TOOLCHAIN_FILE=" + Ours, "-C",
                installedPath("share/stackvm/emscripten/CheckFolder.cmake"));
}

int main(int Count, char **Values) {
  std::string Self = sys::fs::getMainExecutable("", nullptr);
  StringRef Tool = sys::path::filename(Self).split('-').second;
  Words Arguments(Values + 1, Values + Count);
  std::string First = Arguments.empty() ? "" : Arguments.front();
  if (First == Inside && Arguments.size() > 1)
    becomeBuild({Arguments.begin() + 1, Arguments.end()});
  if (First == "--help")
    outs() << "usage: " << programName() << " ARGUMENT...\n" << Help;
  outs().flush();

  Emscripten Found;
  // This writes the file that EM_CONFIG names, and compiles nothing.
  if (!is_contained(Arguments, "--generate-config"))
    Found.enter(Arguments);
  if (First == Describe) {
    outs() << Found.root() << '\n';
    for (const std::string &Variable : Found.variables())
      outs() << Variable << '\n';
    return 0;
  }

  std::string Program = Found.command(Tool);
  if (First == "--version") {
    // Builds take the first line, or the first number, for Emscripten's.
    int Status = runTool(Program, Arguments);
    printVersion();
    return Status;
  }
  bool HasCommand = !Arguments.empty() && First != "--help";
  if (HasCommand && Tool == "emcmake")
    addToolchain(Arguments);
  if (HasCommand && (Tool == "emconfigure" || Tool == "emmake"))
    Arguments.insert(Arguments.begin(), {Self, Inside.str()});
  Arguments.insert(Arguments.begin(), Program);
  become(Program, Arguments);
}
