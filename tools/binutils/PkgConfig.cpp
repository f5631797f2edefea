/// \file
/// stackvm-pkg-config: pkg-config, for libraries that StackVM built.

#include "PackageFolders.h"
#include "Process.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace llvm::StackVM;

int main(int Count, char **Values) {
  hideHostPackages();
  // Every library is static, so a link needs its private dependencies too.
  Words Command = {"pkg-config", "--static"};
  append_range(Command, ArrayRef(Values + 1, Values + Count));
  become("pkg-config", Command);
}
