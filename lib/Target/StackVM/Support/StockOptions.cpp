#include "Support/StockOptions.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

std::optional<bool> StackVM::stockOption(StringRef Name) {
  cl::Option *Option = cl::getRegisteredOptions().lookup(Name);
  if (!Option)
    reportFatalUsageError(
        "this LLVM has no option -" + Name +
        "; StackVM needs LLVM 22 with its WebAssembly target");
  if (Option->getNumOccurrences() == 0)
    return std::nullopt;
  return static_cast<cl::opt<bool> *>(Option)->getValue();
}
