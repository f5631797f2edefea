/// \file
/// stackvm-run: starts Node on run-wasi.mjs, which does the work.

#include "Installation.h"
#include "Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace llvm::StackVM;

int main(int Count, char **Values) {
  // What follows the module is the program's, so no response file is read.
  Words Arguments(Values + 1, Values + Count);
  if (!Arguments.empty() && Arguments.front() == "--version") {
    printVersion();
    return 0;
  }
  ErrorOr<std::string> Node = sys::findProgramByName("node");
  if (!Node)
    fail("'node' is not on the PATH; install Node.js 18 or later");
  // In KB: most of the usual 8 MB, so programs recurse about as deep as
  // natively.
  Words Command = {"stackvm-run", "--stack-size=6000",
                   supportPath("run-wasi.mjs")};
  append_range(Command, Arguments);
  become(*Node, Command);
}
