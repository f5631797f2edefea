#include "Emscripten.h"
#include "Installation.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace llvm::StackVM {
/// A hash of the stand-ins' program, which holds that of the plugin.
extern const char StandInFingerprint[];
} // namespace llvm::StackVM

/// An Emscripten is written for one LLVM. StandIn.cpp makes up for what changed
/// between this one and ours.
static constexpr unsigned OldestLLVM = 21;

/// These tell one release or build of Emscripten from another.
static constexpr StringRef Identity[] = {"emscripten-version.txt",
                                         "emscripten-revision.txt", "emcc.py",
                                         "tools/system_libs.py"};

/// The text of a file, which is empty if there is none.
static std::string contents(const Twine &Path) {
  auto File = MemoryBuffer::getFile(Path);
  return File ? (*File)->getBuffer().str() : "";
}

static std::string realPath(const Twine &Path) {
  SmallString<256> Real;
  return sys::fs::real_path(Path, Real) ? Path.str() : std::string(Real);
}

/// Runs \p Command, and returns all that it prints. Stops the program if it
/// fails. The variables in \p Hidden are left out of its environment.
static std::string outputOf(ArrayRef<StringRef> Command,
                            ArrayRef<StringRef> Hidden = {}) {
  SmallVector<StringRef> Environment;
  for (char **Entry = environ; *Entry; ++Entry)
    if (!is_contained(Hidden, StringRef(*Entry).split('=').first))
      Environment.push_back(*Entry);
  SmallString<128> Log;
  if (std::error_code Failure =
          sys::fs::createTemporaryFile("stackvm-emcc", "log", Log))
    fail("cannot make a temporary file: " + Failure.message());
  std::string Reason;
  int Status = sys::ExecuteAndWait(Command.front(), Command, Environment,
                                   {"", Log.str(), Log.str()}, 0, 0, &Reason);
  std::string Output = contents(Log);
  std::remove(Log.c_str());
  if (Status != 0)
    fail("'" + join(Command, " ") +
         "' failed: " + StringRef(Reason + Output).trim());
  return Output;
}

static bool isRoot(StringRef Folder) {
  return sys::fs::exists(Folder + "/emcc.py");
}

void Emscripten::locate() {
  ErrorOr<std::string> Found = sys::findProgramByName("emcc");
  if (!Found)
    fail("there is no emcc on the PATH; install Emscripten, or activate it "
         "with `source emsdk_env.sh`");
  // emsdk puts the root itself on the PATH, and conda-forge links into it.
  Root = sys::path::parent_path(realPath(*Found));
  if (isRoot(Root))
    return;
  // Other distributions start each command through a script, which may choose
  // its Python. The emcc that was found may also be ccache's, or our own.
  if (ErrorOr<std::string> Config = sys::findProgramByName("em-config");
      Config && sys::path::filename(realPath(*Config)) != "stackvm-em-config")
    for (std::string Output = outputOf({*Config, "EMSCRIPTEN_ROOT"});
         StringRef Line : split(Output, '\n'))
      if (Line.starts_with("/") && isRoot(Line)) {
        Root = realPath(Line);
        Scripts = sys::path::parent_path(realPath(*Config));
        return;
      }
  fail("cannot find the Emscripten behind '" + *Found +
       "'; put the folder that holds emcc.py first on the PATH");
}

std::string Emscripten::command(StringRef Name) const {
  std::string Script = Scripts + "/" + Name.str();
  bool IsScript = !Scripts.empty() && sys::fs::can_execute(Script) &&
                  sys::path::parent_path(realPath(Script)) == Scripts;
  return IsScript ? Script : path(Name);
}

Emscripten::Emscripten() {
  locate();
  // Asking Python would take longer than many compiles do.
  std::string Source = contents(path("tools/shared.py"));
  StringRef(Source)
      .split("\nEXPECTED_LLVM_VERSION =")
      .second.ltrim(" \"'")
      .take_while(isDigit)
      .getAsInteger(10, ExpectedLLVM);
  if (ExpectedLLVM >= OldestLLVM && ExpectedLLVM <= LLVM_VERSION_MAJOR)
    return;
  std::string Version = contents(path("emscripten-version.txt"));
  fail("Emscripten " + StringRef(Version).trim("\" \r\n") + " in '" + Root +
       "' " +
       (ExpectedLLVM ? "needs LLVM " + utostr(ExpectedLLVM)
                     : "does not say which LLVM it needs") +
       ", and StackVM can stand in only for LLVM " + Twine(OldestLLVM) +
       " and " + Twine(LLVM_VERSION_MAJOR) +
       "; use an Emscripten for those, such as 4.0.9");
}

static std::string standInFolder() { return supportPath("emscripten/llvm"); }

void Emscripten::set(const char *Name, const std::string &Value) {
  setenv(Name, Value.c_str(), /*overwrite=*/1);
  Variables.push_back(Name + ("=" + Value));
}

/// Emscripten reads its settings from the environment only if it has found a
/// configuration file. So where its search would fail, it gets an empty one.
void Emscripten::ensureConfiguration(const Words &Arguments) {
  auto Exists = [](const Twine &Name) {
    SmallString<256> Path;
    sys::fs::expand_tilde(Name, Path);
    return sys::fs::is_regular_file(Path);
  };
  if (auto Flag = find(Arguments, "--em-config"); Arguments.end() - Flag > 1) {
    if (!Exists(Flag[1]))
      fail("--em-config " + Flag[1] + ": no such file");
    set("EM_CONFIG", Flag[1]);
  }
  const char *Named = std::getenv("EM_CONFIG");
  if (Named
          ? !Exists(Named)
          : !Exists(path(".emscripten")) &&
                !Exists(path("../../.emscripten")) && !Exists("~/.emscripten"))
    set("EM_CONFIG", supportPath("emscripten/empty-config"));
}

static std::string stampIn(const std::string &Cache) {
  return Cache + "/stackvm.stamp";
}

/// The folder is named for all that its contents are made from, so none of them
/// is ever out of date. The stand-ins' folder counts too, since Emscripten
/// empties a cache that it last used with another LLVM_ROOT.
std::string Emscripten::chooseCache() const {
  std::string Facts = Root + '\0' + standInFolder() + '\0' + StandInFingerprint;
  for (StringRef Name : Identity)
    Facts += contents(path(Name));
  std::string Entry = "/" + utohexstr(xxh3_64bits(Facts), true, 16);
  for (const std::string &Folder : cacheFolders("emscripten")) {
    std::string Cache = Folder + Entry;
    if (sys::fs::exists(stampIn(Cache)) ||
        (!sys::fs::create_directories(Cache) && sys::fs::can_write(Cache)))
      return realPath(Cache);
  }
  fail("there is nowhere to keep Emscripten's libraries; set STACKVM_CACHE to "
       "a folder that you can write to");
}

/// Makes sure, once for each cache, that Emscripten obeys the environment.
void Emscripten::prepare(const std::string &Cache) const {
  std::string Folders =
      outputOf({command("emcc"), "-print-search-dirs"}, {"EMCC_CFLAGS"});
  if (!StringRef(Folders).contains("programs: =" + standInFolder()) ||
      !StringRef(Folders).contains("libraries: =" + Cache))
    fail("the Emscripten in '" + Root +
         "' ignores EM_LLVM_ROOT or EM_CACHE, so it would not use StackVM");
  if (Error Failure = writeToOutput(stampIn(Cache), [&](raw_ostream &Stamp) {
        Stamp << Root << '\n' << standInFolder() << '\n';
        return Error::success();
      }))
    fail(toString(std::move(Failure)));
}

/// Whether emcc would meet `--cache`, which wins over the environment.
static bool namesCache(const Words &Arguments, StringRef MoreFlags) {
  BumpPtrAllocator Allocator;
  StringSaver Saver(Allocator);
  auto All =
      to_vector(map_range(Arguments, [](auto &Word) { return Word.c_str(); }));
  cl::TokenizeGNUCommandLine(MoreFlags, Saver, All);
  // emcc reports a response file that cannot be read.
  consumeError(cl::ExpansionContext(Allocator, cl::TokenizeGNUCommandLine)
                   .expandResponseFiles(All));
  return any_of(
      All, [](StringRef Word) { return Word.split('=').first == "--cache"; });
}

void Emscripten::enter(const Words &Arguments) {
  std::string Cache = chooseCache();
  ensureConfiguration(Arguments);
  set("EM_LLVM_ROOT", standInFolder());
  set("EM_CACHE", Cache);
  set(ExpectedLLVMVariable, utostr(ExpectedLLVM));
  // These describe the LLVM and the cache that ours replace. To Emscripten, 0
  // means that a setting is not there.
  for (const char *Name :
       {"EM_FROZEN_CACHE", "EM_LLVM_ADD_VERSION", "EM_CLANG_ADD_VERSION"})
    set(Name, "0");
  // With this, emsdk puts ccache around all of emcc, where it cannot see which
  // backend runs, and would hand back the other's objects.
  unsetenv("_EMCC_CCACHE");
  // A build's commands run in many folders, and must all find this cache.
  if (const char *Named = std::getenv("STACKVM_CACHE"); Named && *Named)
    set("STACKVM_CACHE", realPath(Named));
  if (!sys::fs::exists(stampIn(Cache)))
    prepare(Cache);

  // Given the other backend's cache, Emscripten would empty it. It reads
  // EMCC_CFLAGS after the command line, and the last `--cache` wins.
  const char *Given = std::getenv("EMCC_CFLAGS");
  if (std::string Flags = Given ? Given : ""; namesCache(Arguments, Flags))
    set("EMCC_CFLAGS", Flags + " --cache " + quoteForShell(Cache));
}
