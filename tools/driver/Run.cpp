/// \file
/// stackvm-run: starts Node on the files of tools/runner, which do the work.

#include "Installation.h"
#include "Process.h"
#include "llvm/Support/Program.h"
#include <algorithm>
#include <cstdlib>
#include <sys/resource.h>

using namespace llvm;
using namespace llvm::StackVM;

/// Makes room for calls to nest as deeply as in a native 8 MB stack, though an
/// engine's frames are several times larger. Returns the kilobytes that the
/// engine may use.
static rlim_t enlargeStack() {
  constexpr rlim_t Wanted = 64 << 20;
  rlimit Limit = {};
  getrlimit(RLIMIT_STACK, &Limit);
  rlimit Larger = {std::min(Wanted, Limit.rlim_max), Limit.rlim_max};
  if (Limit.rlim_cur < Larger.rlim_cur && setrlimit(RLIMIT_STACK, &Larger) == 0)
    Limit = Larger;
  // Arguments may take a quarter of a small stack, and Node needs some itself.
  rlim_t Size = std::min(Wanted, Limit.rlim_cur);
  return (Size - std::min<rlim_t>(Size / 2, 8 << 20)) >> 10;
}

/// Node reads these certificates as it starts, which can take longer than all
/// else, and the runner opens no connection. The program still gets the
/// variable under its own name.
static void hideCertificates() {
  if (const char *Value = std::getenv("NODE_EXTRA_CA_CERTS")) {
    setenv("STACKVM_HIDDEN_NODE_EXTRA_CA_CERTS", Value, /*overwrite=*/1);
    unsetenv("NODE_EXTRA_CA_CERTS");
  }
}

int main(int Count, char **Values) {
  // What follows the module is the program's, so no response file is read.
  Words Arguments(Values + 1, Values + Count);
  if (!Arguments.empty() && Arguments.front() == "--version") {
    printVersion();
    return 0;
  }
  ErrorOr<std::string> Node = sys::findProgramByName("node");
  // Test drivers often start a program with an empty environment.
  if (!Node)
    Node = sys::findProgramByName("node", {"/usr/local/bin", "/usr/bin"});
  if (!Node)
    fail("'node' is not on the PATH; install Node.js 18 or later");
  hideCertificates();
  Words Command = {"stackvm-run",
                   "--stack-size=" + std::to_string(enlargeStack()),
                   supportPath("runner/main.cjs")};
  append_range(Command, Arguments);
  become(*Node, Command);
}
