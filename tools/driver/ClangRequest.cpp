#include "ClangRequest.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Options whose value may be the next argument.
static constexpr StringRef TakeValue[] = {"--sysroot",
                                          "-target",
                                          "-mllvm",
                                          "-Xclang",
                                          "-Xlinker",
                                          "-Xassembler",
                                          "-Xpreprocessor",
                                          "-o",
                                          "-x",
                                          "-D",
                                          "-U",
                                          "-I",
                                          "-L",
                                          "-B",
                                          "-u",
                                          "-z",
                                          "-MF",
                                          "-MJ",
                                          "-MQ",
                                          "-MT",
                                          "-include",
                                          "-include-pch",
                                          "-imacros",
                                          "-idirafter",
                                          "-iquote",
                                          "-isysroot",
                                          "-isystem"};

static constexpr StringRef StopEarly[] = {
    "-c", "-S", "-E", "-M", "-MM", "-fsyntax-only", "--precompile"};

static constexpr StringRef HeaderExtensions[] = {".h", ".hh", ".hpp", ".hxx"};

namespace {

/// An option, with its value if that was the next argument; or an input.
struct Option {
  StringRef Name;
  StringRef Value;
};

} // namespace

static std::vector<Option> splitOptions(ArrayRef<std::string> Arguments) {
  std::vector<Option> Options;
  for (size_t I = 0; I < Arguments.size(); ++I) {
    StringRef Word = Arguments[I];
    if (is_contained(TakeValue, Word) && I + 1 < Arguments.size()) {
      Options.push_back({Word, Arguments[++I]});
    } else if (Word.starts_with("-x")) {
      Options.push_back({"-x", Word.drop_front(2)});
    } else if (Word.starts_with("-")) {
      auto [Name, Value] = Word.split('=');
      Options.push_back({Name, Value});
    } else {
      Options.push_back({"", Word});
    }
  }
  return Options;
}

/// The last of the options with one of these names, which is the one that wins.
static const Option *last(ArrayRef<Option> Options, ArrayRef<StringRef> Names) {
  for (const Option &Candidate : reverse(Options))
    if (is_contained(Names, Candidate.Name))
      return &Candidate;
  return nullptr;
}

static bool links(ArrayRef<Option> Options) {
  if (last(Options, StopEarly))
    return false;
  StringRef Language = "none";
  for (auto [Name, Value] : Options) {
    if (Name == "-x")
      Language = Value;
    bool IsHeader =
        Language == "none"
            ? is_contained(HeaderExtensions, sys::path::extension(Value))
            : Language.ends_with("-header");
    if (Name.starts_with("-l") || ((Name.empty() || Name == "-") && !IsHeader))
      return true;
  }
  return false;
}

static bool allowsExceptions(ArrayRef<Option> Options) {
  // clang refuses WebAssembly's exceptions without any one of these features.
  for (std::string Feature :
       {"exception-handling", "multivalue", "reference-types"}) {
    std::string On = "-m" + Feature, Off = "-mno-" + Feature;
    if (const Option *Last = last(Options, {On, Off});
        Last && Last->Name == Off)
      return false;
  }
  if (last(Options, {"-mexception-handling", "-fwasm-exceptions"}))
    return true;
  // These two CPUs promise a fixed set of features.
  const Option *CPU = last(Options, {"-mcpu"});
  return !CPU || (CPU->Value != "mvp" && CPU->Value != "lime1");
}

static Words linkerFlags(ArrayRef<Option> Options) {
  Words Flags;
  bool ABIFollows = false;
  for (auto [Name, Value] : Options) {
    if (Name == "-mllvm")
      Flags.push_back("-mllvm=" + Value.str());
    else if (Name == "-flto-jobs")
      Flags.push_back("--thinlto-jobs=" + Value.str());
    else if (Name == "-Xclang" &&
             std::exchange(ABIFollows, Value == "-target-abi"))
      Flags.push_back("-mllvm=-target-abi=" + Value.str());
  }
  return Flags;
}

ClangRequest::ClangRequest(ArrayRef<std::string> Arguments) {
  std::vector<Option> Options = splitOptions(Arguments);
  if (const Option *Named = last(Options, {"--target", "-target"}))
    Target = Triple(Triple::normalize(Named->Value));
  if (const Option *Linker = last(Options, {"-fuse-ld"});
      Linker && Linker->Value != "lld" && Linker->Value != "ld")
    fail("-fuse-ld=" + Linker->Value + ": StackVM links only with lld");
  AsksHelp = last(Options, {"--help", "-help"});
  AsksVersion = last(Options, {"--version"});
  HasSysroot = last(Options, {"--sysroot"});
  Links = links(Options);
  AllowsExceptions = allowsExceptions(Options);
  ForLinker = linkerFlags(Options);
}
