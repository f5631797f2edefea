#include "Installation.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace llvm::StackVM;

std::string StackVM::installedPath(const Twine &Name) {
  std::string Program = sys::fs::getMainExecutable("", nullptr);
  // The drivers are in PREFIX/bin, and the linker's is in PREFIX/libexec.
  StringRef Prefix = sys::path::parent_path(sys::path::parent_path(Program));
  std::string Path = (Prefix + "/" + Name).str();
  if (!sys::fs::exists(Path))
    fail("'" + Path + "' is missing; install StackVM again");
  return Path;
}

std::string StackVM::pluginPath() { return installedPath("lib/libStackVM.so"); }

std::string StackVM::linkerPath() {
  return installedPath("libexec/stackvm-ld");
}

std::string StackVM::supportPath(StringRef Name) {
  return installedPath("lib/stackvm/" + Name);
}

std::string StackVM::llvmTool(StringRef Name) {
  const char *Chosen = std::getenv("STACKVM_LLVM_PREFIX");
  std::string Prefix = Chosen && *Chosen ? Chosen : STACKVM_LLVM_PREFIX;
  // The library's name gives the version, without the cost of running a tool.
  std::string Library = Prefix + "/lib/libLLVM.so." STACKVM_LLVM_VERSION;
  std::string Tool = Prefix + "/bin/" + Name.str();
  for (const std::string &Path : {Library, Tool})
    if (!sys::fs::exists(Path))
      fail("StackVM needs LLVM " STACKVM_LLVM_VERSION ", but '" + Path +
           "' is missing; install that version's clang, lld and llvm, or set "
           "STACKVM_LLVM_PREFIX to where they are");
  return Tool;
}

std::string StackVM::commandForBuilds(const Twine &Tool) {
  std::string Name = ("stackvm-" + Tool).str(),
              Path = installedPath("bin/" + Name);
  if (survivesShell(Path))
    return Path;
  ErrorOr<std::string> Found = sys::findProgramByName(Name);
  if (!Found || !sys::fs::equivalent(*Found, Path))
    fail("builds cannot name '" + Path + "', so put its folder on the PATH");
  return Name;
}

Words StackVM::cacheFolders(StringRef Kind) {
  Words Folders;
  SmallString<128> User;
  if (const char *Named = std::getenv("STACKVM_CACHE"); Named && *Named)
    Folders.push_back((Named + ("/" + Kind)).str());
  else if (sys::fs::exists(installedPath("") + "CMakeCache.txt"))
    Folders.push_back(installedPath("") + Kind.str());
  if (sys::path::cache_directory(User))
    Folders.push_back((User + "/stackvm/" + Kind).str());
  return Folders;
}

void StackVM::printVersion() {
  // Meson takes the first number for the version of clang.
  outs() << programName()
         << " for LLVM " LLVM_VERSION_STRING ": StackVM " STACKVM_VERSION " ("
         << Fingerprint << ")\n";
}
