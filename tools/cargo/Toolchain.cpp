#include "Toolchain.h"
#include "Files.h"
#include "Installation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace llvm::StackVM;

void StackVM::requireRustTarget(StringRef Target) {
  if (!is_contained(RustTargets, Target))
    fail("StackVM compiles Rust for " + WASITarget + " and " + BareTarget +
         ", but the target is '" + Target + "'; give --target one of those");
}

std::string RustToolchain::tool(const Twine &Name) const {
  return (Folder + "/bin/" + Name).str();
}

std::string RustToolchain::upstreamSysroot() const {
  return realPath(Folder + "/upstream");
}

std::string RustToolchain::upstreamTool(StringRef Name) const {
  return upstreamSysroot() + "/bin/" + Name.str();
}

std::string RustToolchain::stamp() const { return readFile(Folder + "/stamp"); }

Words RustToolchain::rustcWithPlugin() const {
  std::string Libraries = Folder + "/plugin", Rustc = upstreamTool("rustc");
  if (std::optional<std::string> Users = variable("LD_LIBRARY_PATH"))
    Libraries += ":" + *Users;
  // Unlike LD_PRELOAD, the loader's options reach no macro and no linker. It
  // takes $ORIGIN from the path that it is given, and so must get the real one.
  return {
      Folder + "/plugin/loader", "--library-path", Libraries, "--preload",
      "libStackVM.so",           "--argv0",        Rustc,     realPath(Rustc),
      "-Cllvm-args=-stackvm"};
}

/// The part of LLVM's version within which its C++ interface holds.
static std::string interfaceVersion() {
  return utostr(LLVM_VERSION_MAJOR) + "." + utostr(LLVM_VERSION_MINOR);
}

[[noreturn]] static void refuse(StringRef Rustc, const Twine &Reason) {
  fail("'" + Rustc + "' " + Reason + "\nStackVM serves a rustc that has LLVM " +
       interfaceVersion() +
       " as a shared library, such as Rust 1.95 to 1.97 from rustup, "
       "conda-forge or Debian. With rustup, run `rustup toolchain install "
       "1.96`, and then `cargo +1.96 stackvm ...`");
}

/// The value of a line of `rustc -vV`.
static StringRef field(StringRef Version, StringRef Name) {
  for (StringRef Line : split(Version, '\n'))
    if (Line.consume_front(Name) && Line.consume_front(": "))
      return Line;
  return "unknown";
}

/// Links, in \p Folder, to the loader and the LLVM that \p Rustc runs with.
static void linkLibraries(const std::string &Folder, const std::string &Rustc) {
  // With this variable the loader runs nothing, and prints lines such as these:
  //   libz.so.1 => /lib/libz.so.1 (0x7f00)
  //   /lib64/ld-linux-x86-64.so.2 (0x7f80)
  std::string List =
      attempt({Rustc, "-V"}, {"LD_TRACE_LOADED_OBJECTS=1"}).Output;
  StringRef Loader, LLVM;
  for (StringRef Line : split(List, '\n')) {
    auto [Name, Path] = Line.trim().rsplit(" (0x").first.split(" => ");
    if (Name.starts_with("libLLVM"))
      LLVM = Path;
    else if (Name.starts_with("/") &&
             sys::path::filename(Name).starts_with("ld"))
      Loader = Name;
  }
  if (Loader.empty() || LLVM.empty())
    refuse(Rustc, "does not load LLVM as a shared library");
  makeLink(Folder + "/loader", Loader);
  // rustup's LLVM has a name of its own. Under this one the loader finds that
  // same file for the plugin, and loads no second LLVM.
  makeLink(Folder + "/libLLVM.so." + interfaceVersion(), realPath(LLVM));
}

/// It has no path in it, since it goes into the names of symbols.
static std::string stampOfStackVM() {
  Words Files = {"bin/stackvm-cc", "libexec/stackvm-ld",
                 "libexec/stackvm-rust-tools", "libexec/stackvm-compile-rlibs",
                 "lib/libStackVM.so"};
  for (std::string Folder : {"lib/stackvm/bitcode/standard/",
                             "lib/stackvm/bitcode/standard/wasm32-wasip1/"})
    for (const std::string &Name : namesIn(installedPath(Folder)))
      if (Name.ends_with(".a"))
        Files.push_back(Folder + Name);
  std::string Hashes;
  for (const std::string &File : Files)
    Hashes += hashOfFile(installedPath(File));
  return hashOf(Hashes);
}

static void populate(const std::string &Folder, const std::string &Sysroot,
                     StringRef Stamp) {
  RustToolchain Made(Folder);
  Words Tools = {"rustc", "rustdoc"};
  for (StringRef Target : RustTargets)
    for (StringRef Tool : {"-clang", "-clang++", "-wasm-ld"})
      Tools.push_back((Target + Tool).str());
  for (const std::string &Tool : Tools)
    makeLink(Made.tool(Tool), installedPath("libexec/stackvm-rust-tools"));
  makeLink(Folder + "/upstream", Sysroot);
  makeLink(Folder + "/plugin/libStackVM.so", pluginPath());
  writeFile(Folder + "/stamp", Stamp);
  std::string Rustc = Made.upstreamTool("rustc");
  linkLibraries(Folder + "/plugin", Rustc);

  // This is the least that makes rustc start LLVM.
  Words Trial = Made.rustcWithPlugin();
  append_values(Trial, "--target=" + BareTarget.str(), "--print=cfg");
  if (Answer Given = attempt(Trial); !Given.HasSucceeded)
    refuse(Rustc,
           "cannot load StackVM's plugin:\n" + StringRef(Given.Errors).rtrim());
}

RustToolchain RustToolchain::obtain(const std::string &Sysroot) {
  std::string Rustc = Sysroot + "/bin/rustc", Version = ask({Rustc, "-vV"});
  StringRef Release = field(Version, "release");
  StringRef LLVM = field(Version, "LLVM version");
  if (!LLVM.starts_with(interfaceVersion() + "."))
    refuse(Rustc, "is Rust " + Release + ", with LLVM " + LLVM);

  std::string Stamp = stampOfStackVM();
  std::string Name = "/" + Release.str() + "-" +
                     hashOf(Version + Stamp + Sysroot + installedPath(""));
  for (const std::string &Cache : cacheFolders("rustc"))
    // The loader has no way to quote these in a list of folders.
    if (Cache.find_first_of(":;") == std::string::npos &&
        fillOnce(Cache + Name, [&](const std::string &Folder) {
          populate(Folder, Sysroot, Stamp);
        }))
      return RustToolchain(Cache + Name);
  fail("there is no cache; set STACKVM_CACHE to a folder that you can write "
       "to, with no ':' or ';' in its path");
}
