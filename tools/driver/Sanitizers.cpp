#include "Sanitizers.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Values of -fsanitize=.
static constexpr StringRef UnsupportedChecks[] = {"address", "alloc-token",
                                                  "kcfi"};

/// Options, without their -f or -fno-.
static constexpr StringRef UnsupportedOptions[] = {
    "memory-profile", "sanitize-cfi-cross-dso", "sanitize-stats"};

static bool asksForCheck(ArrayRef<std::string> Arguments, StringRef Check) {
  for (StringRef Word : reverse(Arguments)) {
    auto [Name, Value] = Word.split('=');
    auto Checks = split(Value, ',');
    if (Name == "-fsanitize" && is_contained(Checks, Check))
      return true;
    if (Name == "-fno-sanitize" &&
        (is_contained(Checks, Check) || is_contained(Checks, "all")))
      return false;
  }
  return false;
}

static bool asksForOption(ArrayRef<std::string> Arguments, StringRef Option) {
  for (StringRef Word : reverse(Arguments)) {
    StringRef Name = Word.split('=').first;
    bool Negated = Name.consume_front("-fno-");
    if ((Negated || Name.consume_front("-f")) && Name == Option)
      return !Negated;
  }
  return false;
}

[[noreturn]] static void refuse(const Twine &Flag) {
  fail(Flag + " is not supported for WebAssembly; -fsanitize=undefined is");
}

void StackVM::refuseUnsupportedSanitizers(ArrayRef<std::string> Arguments) {
  for (StringRef Check : UnsupportedChecks)
    if (asksForCheck(Arguments, Check))
      refuse("-fsanitize=" + Check);
  for (StringRef Option : UnsupportedOptions)
    if (asksForOption(Arguments, Option))
      refuse("-f" + Option);
}
