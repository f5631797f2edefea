#include "Link/Store.h"
#include "Installation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"
#include <filesystem>
#include <unistd.h>

using namespace llvm;
using namespace llvm::StackVM;

namespace {

/// How one library of one variant is made.
struct Recipe {
  std::string FileName;
  /// Paths under lib/stackvm/bitcode. The definitions of \p Runtime win.
  Words Upstream, Runtime;
  Variant Made;

  Recipe(Library Which, const Variant &Wanted);
  Words flags() const;
  std::string description() const;
  /// The path of the library under the root of a store.
  std::string entry() const;
};

} // namespace

Recipe::Recipe(Library Which, const Variant &Wanted) : Made(Wanted) {
  std::string ABI = Wanted.HasMultiValueABI ? "multivalue/" : "standard/";
  std::string System = ABI + Wanted.System + "/";
  bool Throws = Wanted.Exceptions != Encoding::None;
  bool HasHandlers = false, JoinsLTO = false;
  switch (Which) {
  case Library::C:
    FileName = "libc.a";
    Upstream = {System + "libc.a", System + "libsetjmp.a"};
    Runtime = {System + "additions.a", System + "support.a"};
    if (!Wanted.Features.contains("bulk-memory-opt"))
      Runtime.push_back(System + "libc-without-bulk-memory.a");
    JoinsLTO = true;
    break;
  case Library::CXX:
    FileName = "libc++.a";
    Upstream = {ABI + FileName};
    Runtime = Throws ? Words{System + "throwing.a", System + "in-flight.a"}
                     : Words{System + "not-throwing.a"};
    HasHandlers = JoinsLTO = true;
    break;
  case Library::CXXExperimental:
    FileName = "libc++experimental.a";
    Upstream = {ABI + FileName};
    HasHandlers = true;
    break;
  case Library::Builtins:
    FileName = "libclang_rt.builtins.a";
    Upstream = {ABI + FileName};
    break;
  case Library::Profile:
    FileName = "libclang_rt.profile.a";
    Upstream = {FileName};
    Runtime = {System + "profile.a"};
    break;
  case Library::Sanitizers:
    FileName = "libstackvm-sanitizers.a";
    Upstream = {System + "sanitizers.a"};
    break;
  case Library::PrintfWithoutFloats:
    FileName = "libc-printscan-no-floating-point.a";
    Upstream = {System + FileName};
    break;
  case Library::Exports:
    FileName = "libstackvm-exports.a";
    Upstream = {System + "exports.a"};
    break;
  case Library::Support:
    FileName = "libstackvm-rt.a";
    Upstream = {System + "support.a", System + "libsetjmp.a"};
    if (Throws)
      Upstream.push_back(System + "throwing.a");
    HasHandlers = true;
    break;
  }
  // Variants that differ only in what this library lacks share it.
  if (!HasHandlers)
    Made.Exceptions = Encoding::None;
  // pthread_exit is a longjmp, so libc has a handler if it has threads.
  if (Which == Library::C && Wanted.hasThreads())
    Made.Exceptions = Wanted.Generated;
  if (!JoinsLTO)
    Made.LTO.clear();
}

Words Recipe::flags() const {
  Words Features;
  for (const std::string &Feature : Made.Features)
    Features.push_back("+" + Feature);
  Words Flags = {"-features=" + join(Features, ",")};
  if (Made.LTO.empty())
    Flags.push_back("-triple=" + Triple::normalize(Made.System));
  else
    append_values(Flags, "-triple=" + Made.BitcodeTriple, "-lto=" + Made.LTO);
  if (Made.HasMultiValueABI)
    Flags.emplace_back("-abi=experimental-mv");
  if (Made.HasMultiValueRuntime)
    Flags.emplace_back("-stackvm-multivalue-runtime");
  if (Made.Exceptions != Encoding::None)
    Flags.emplace_back("-exceptions");
  if (Made.Exceptions == Encoding::TryTable)
    Flags.emplace_back("-wasm-use-legacy-eh=false");
  return Flags;
}

std::string Recipe::description() const {
  Words Parts = {Made.System};
  auto Add = [&](bool Holds, const std::string &Part) {
    if (Holds)
      Parts.push_back(Part);
  };
  Add(Made.HasMultiValueABI, "multivalue");
  Add(Made.Features.empty(), "mvp");
  Add(!Made.hasThreads() && Made.Features.contains("atomics"), "atomics");
  Add(Made.Exceptions == Encoding::Legacy, "exceptions");
  Add(Made.Exceptions == Encoding::TryTable, "exnref");
  Add(!Made.LTO.empty(), Made.LTO + "-lto");
  return join(Parts, "-");
}

static std::string bitcodePath(StringRef Name) {
  return supportPath() + "bitcode/" + Name.str();
}

std::string Recipe::entry() const {
  std::string Facts = join(flags(), " ") + Fingerprint + LibraryToolFingerprint;
  for (const std::string &Name : concat<const std::string>(Upstream, Runtime)) {
    auto File = MemoryBuffer::getFile(bitcodePath(Name), /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false);
    if (!File)
      fail("'" + bitcodePath(Name) +
           "' is missing; run scripts/build, or install StackVM again");
    Facts += utohexstr(xxh3_64bits((*File)->getBuffer()));
  }
  return description() + "-" + utohexstr(xxh3_64bits(Facts), true, 16) + "/" +
         FileName;
}

/// Makes the library at \p Path, unless another link does so first. Returns
/// false if nothing can be written there.
static bool make(const Recipe &How, const std::string &Path) {
  StringRef Folder = sys::path::parent_path(Path);
  int Lock = -1;
  if (sys::fs::create_directories(Folder) ||
      sys::fs::openFileForWrite(Folder + "/lock", Lock) ||
      sys::fs::lockFile(Lock))
    return false;
  if (!sys::fs::exists(Path)) {
    // Builds take other output for a warning, and configure scripts for a
    // failure.
    if (errs().is_displayed())
      errs() << programName() << ": compiling " << How.FileName << " for "
             << How.description() << ", once\n";
    Words Command = {"-load=" + pluginPath(), "-wasm-enable-eh",
                     "-wasm-enable-sjlj", "-o", Path};
    append_range(Command, How.flags());
    for (const std::string &Name : How.Runtime)
      Command.push_back("-runtime=" + bitcodePath(Name));
    for (const std::string &Name : How.Upstream)
      Command.push_back(bitcodePath(Name));
    // The tool renames its output into place, so no link reads half of one.
    if (runLLVMTool(installedPath("libexec/stackvm-compile-library"), Command))
      fail("cannot make '" + Path + "'");
  }
  close(Lock);
  return true;
}

/// A folder that goes away with the process, for a user who has no cache.
static std::string temporaryStore() {
  static SmallString<128> Folder;
  if (Folder.empty()) {
    if (std::error_code Failure =
            sys::fs::createUniqueDirectory("stackvm", Folder))
      fail("cannot make a temporary folder: " + Failure.message() +
           "; set STACKVM_CACHE to a folder that you can write to");
    std::atexit([] { std::ignore = sys::fs::remove_directories(Folder); });
  }
  return Folder.str().str();
}

std::string StackVM::bitcodeOf(Library Which, const Variant &Wanted) {
  return bitcodePath(Recipe(Which, Wanted).Upstream.front());
}

std::string StackVM::obtain(Library Which, const Variant &Wanted) {
  Recipe How(Which, Wanted);
  std::string Entry = "/" + How.entry();
  if (std::string Path = supportPath() + "libraries" + Entry;
      sys::fs::exists(Path))
    return Path;
  for (const std::string &Cache : cacheFolders("libraries"))
    if (sys::fs::exists(Cache + Entry) || make(How, Cache + Entry))
      return Cache + Entry;
  std::string Path = temporaryStore() + Entry;
  if (!make(How, Path))
    fail("cannot write '" + Path + "'");
  return Path;
}

void StackVM::prebuildLibraries() {
  namespace fs = std::filesystem;
  const fs::path Support = supportPath(), Store = Support / "libraries";
  std::set<fs::path> Current;
  auto Install = [&](Library Which, const Variant &Wanted, const Words &Links) {
    Recipe How(Which, Wanted);
    fs::path Path = Store / How.entry();
    if (!make(How, Path))
      fail("cannot write '" + Path.string() + "'");
    Current.insert(Path.parent_path());
    for (const std::string &Name : Links) {
      fs::path Link = Support / Name;
      fs::remove(Link);
      fs::create_symlink(Path.lexically_relative(Link.parent_path()), Link);
    }
  };

  Variant Plain, Legacy, TryTable, Atomics;
  Legacy.Exceptions = Encoding::Legacy;
  TryTable.Exceptions = Encoding::TryTable;
  Atomics.Features.emplace("atomics");
  std::string Lib = "sysroot/lib/wasm32-wasip1/";
  Install(Library::C, Plain, {Lib + "libc.a"});
  Install(Library::CXX, Legacy, {Lib + "libc++.a", Lib + "libc++abi.a"});
  Install(Library::Builtins, Plain, {Lib + "libclang_rt.builtins.a"});
  Install(Library::Support, Legacy, {"libstackvm-rt.a"});
  // This is named before the sysroot's libc++, and takes its place.
  Install(Library::CXX, TryTable, {"libstackvm-rt-exnref.a"});
  Install(Library::Support, Atomics, {"libstackvm-rt-atomics.a"});

  bool HasChanged = false;
  for (const fs::directory_entry &Entry : fs::directory_iterator(Store))
    if (!Current.contains(Entry.path()))
      HasChanged |= fs::remove_all(Entry.path()) != 0;
  // Then the build folder's own cache is out of date as well.
  if (HasChanged)
    fs::remove_all(installedPath("") + "libraries");
}
