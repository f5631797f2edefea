#include "StandardLibrary.h"
#include "Files.h"
#include "Installation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace llvm::StackVM;

/// The names in \p Folder, which is missing if the library is not installed.
/// rustc says so then, unless cargo builds one under -Zbuild-std.
static Words namesIfAny(const std::string &Folder) {
  return sys::fs::exists(Folder) ? namesIn(Folder) : Words();
}

/// Links what a compile for \p Target reads besides its libraries: the host's
/// tools, and the library's sources.
static void linkTheRest(const std::string &Ours, const std::string &Theirs,
                        StringRef Target) {
  for (const std::string &Name : namesIfAny(Theirs))
    if (Name == "src") // rustc follows this link for the paths in messages.
      makeLink(Ours + "src/rust", Theirs + "src/rust");
    else if (Name != Target)
      makeLink(Ours + Name, Theirs + Name);
}

static void recompile(const std::string &Ours, const std::string &Theirs,
                      StringRef Target) {
  Words Rlibs;
  for (const std::string &Name : namesIfAny(Theirs))
    if (Name.ends_with(".rlib"))
      Rlibs.push_back(Theirs + Name);
    else if (Name != "self-contained")
      makeLink(Ours + Name, Theirs + Name);
  // Rust keeps its copy of wasi-libc here.
  if (Target == WASITarget)
    makeLink(Ours + "self-contained", supportPath("sysroot/lib/wasm32-wasip1"));
  if (Rlibs.empty())
    return;
  Words Command = {"-load=" + pluginPath(), "-stackvm",
                   "-builtins=" +
                       supportPath("bitcode/standard/libclang_rt.builtins.a"),
                   "-o", Ours};
  append_range(Command, Rlibs);
  if (runLLVMTool(installedPath("libexec/stackvm-compile-rlibs"), Command))
    fail("cannot compile the standard library in '" + Theirs + "'");
}

std::string StackVM::recompiledSysroot(const RustToolchain &Toolchain,
                                       const std::string &Upstream,
                                       StringRef Target) {
  std::string Rustlib = "/lib/rustlib/";
  std::string Libraries = Rustlib + Target.str() + "/lib/";
  // Reading the libraries themselves would slow down every link.
  Words Facts = {Toolchain.stamp(), installedPath(""), Upstream};
  Facts.emplace_back(sys::fs::exists(Upstream + Rustlib + "src") ? "src" : "");
  for (const std::string &Name : namesIfAny(Upstream + Libraries))
    if (sys::fs::file_status File;
        !sys::fs::status(Upstream + Libraries + Name, File))
      append_values(
          Facts, Name, utostr(File.getSize()),
          itostr(File.getLastModificationTime().time_since_epoch().count()));

  std::string Path = (sys::path::parent_path(Toolchain.folder()) + "/" +
                      Target + "-" + hashOf(join(Facts, "\n")))
                         .str();
  if (!fillOnce(Path, [&](const std::string &Folder) {
        linkTheRest(Folder + Rustlib, Upstream + Rustlib, Target);
        recompile(Folder + Libraries, Upstream + Libraries, Target);
      }))
    fail("cannot write '" + Path +
         "'; set STACKVM_CACHE to a folder that you can write to");
  return Path;
}
