#include "Support/StockOptions.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

static cl::Option &optionNamed(StringRef Name) {
  cl::Option *Option = cl::getRegisteredOptions().lookup(Name);
  if (!Option)
    reportFatalUsageError(
        "this LLVM has no option -" + Name +
        "; StackVM needs LLVM 22 with its WebAssembly target");
  return *Option;
}

std::optional<bool> StackVM::stockOption(StringRef Name) {
  auto &Option = static_cast<cl::opt<bool> &>(optionNamed(Name));
  if (Option.getNumOccurrences() == 0)
    return std::nullopt;
  return Option.getValue();
}

ArrayRef<std::string> StackVM::stockList(StringRef Name) {
  return static_cast<cl::list<std::string> &>(optionNamed(Name));
}
