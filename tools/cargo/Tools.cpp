/// \file
/// stackvm-rust-tools: every program in a toolchain's `bin`. See Toolchain.h.

#include "Installation.h"
#include "Rustc.h"
#include "llvm/Support/Path.h"
#include <cerrno>

using namespace llvm;
using namespace llvm::StackVM;

/// Hands over to \p Driver, with \p Target before \p Arguments.
[[noreturn]] static void becomeDriver(const std::string &Driver,
                                      const Twine &Target,
                                      ArrayRef<std::string> Arguments) {
  Words Command = {Driver, Target.str()};
  append_range(Command, Arguments);
  become(Driver, Command);
}

int main(int Count, char **Values) {
  StringRef Path = Values[0], Name = sys::path::filename(Path);
  RustToolchain Toolchain(sys::path::parent_path(sys::path::parent_path(Path)));
  Words Arguments(Values + 1, Values + Count);
  // An error of ours is not to pass for one of rustc's.
  static char Command[] = "cargo-stackvm";
  program_invocation_short_name = Command;
  if (Name == "rustc")
    actAsRustc(Toolchain, Arguments);
  if (Name == "rustdoc")
    actAsRustdoc(Toolchain, Arguments);
  // Older versions of the `cc` crate know clang only by its name.
  if (Name.consume_back("-clang"))
    becomeDriver(installedPath("bin/stackvm-cc"), "--target=" + Name,
                 Arguments);
  if (Name.consume_back("-clang++"))
    becomeDriver(installedPath("bin/stackvm-c++"), "--target=" + Name,
                 Arguments);
  if (!Name.consume_back("-wasm-ld"))
    fail("this program is for `cargo stackvm` to run");
  // rustc starts with `-flavor wasm`, as if it ran the generic lld.
  bool HasFlavor = Arguments.size() >= 2 && Arguments.front() == "-flavor";
  becomeDriver(linkerPath(), "--stackvm-target=" + Name,
               ArrayRef(Arguments).drop_front(HasFlavor ? 2 : 0));
}
