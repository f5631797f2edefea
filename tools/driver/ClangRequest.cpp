#include "ClangRequest.h"
#include "Installation.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace llvm::StackVM;

/// Options whose value may be the next argument, besides -Xclang and its kin.
static constexpr StringRef TakeValue[] = {
    "--sysroot",  "-target", "-mllvm",    "-o",           "--output",
    "-x",         "-D",      "-U",        "-I",           "-L",
    "-B",         "-u",      "-z",        "-MF",          "-MJ",
    "-MQ",        "-MT",     "-include",  "-include-pch", "-imacros",
    "-idirafter", "-iquote", "-isysroot", "-isystem"};

static constexpr StringRef StopEarly[] = {
    "-c", "-S", "-E", "-M", "-MM", "-fsyntax-only", "--precompile"};

static constexpr StringRef HeaderExtensions[] = {".h", ".hh", ".hpp", ".hxx"};

/// The options that linkerFlags() reads, and clang's link step does not.
static constexpr StringRef ReadForLinker[] = {
    "-mllvm", "-Xclang",       "-flto-jobs",
    "-Rpass", "-Rpass-missed", "-Rpass-analysis"};

/// Builds for Unix pass these by habit, and clang would warn that they mean
/// nothing for WebAssembly.
static constexpr StringRef Habits[] = {"-rdynamic", "-pie", "-no-pie",
                                       "-static-libgcc", "-static-libstdc++"};

/// The options that choose a level of optimisation, and of debug information.
/// A number may follow.
static constexpr StringRef OptimizeFlags[] = {"-O", "-Ofast", "-Og", "-Os",
                                              "-Oz"};
static constexpr StringRef DebugFlags[] = {"--debug",
                                           "-g",
                                           "-gdbx",
                                           "-gdwarf",
                                           "-gdwarf-",
                                           "-ggdb",
                                           "-gline-directives-only",
                                           "-gline-tables-only",
                                           "-glldb",
                                           "-gmlt",
                                           "-gsce"};

static constexpr StringRef RemarkKinds[] = {"", "-missed", "-analysis"};

static constexpr StringRef StartOptional = "--start-no-unused-arguments";
static constexpr StringRef EndOptional = "--end-no-unused-arguments";

namespace {

/// An option, with its value if that was the next argument; or an input.
struct Option {
  StringRef Name;
  StringRef Value;
  ArrayRef<std::string> Spelling;
};

} // namespace

static bool takesValue(StringRef Word) {
  return is_contained(TakeValue, Word) ||
         (Word.starts_with("-X") && Word != "-X" && !Word.contains('='));
}

/// What -mexnref and -mno-exnref stand for.
static const std::string AsTryTable[] = {"-mllvm", "-wasm-use-legacy-eh=false"};
static const std::string AsLegacy[] = {"-mllvm", "-wasm-use-legacy-eh=true"};

static std::vector<Option> splitOptions(ArrayRef<std::string> Arguments) {
  std::vector<Option> Options;
  for (size_t I = 0; I < Arguments.size(); ++I) {
    StringRef Word = Arguments[I];
    ArrayRef<std::string> Alone = Arguments.slice(I, 1);
    if (takesValue(Word) && I + 1 < Arguments.size()) {
      Options.push_back({Word, Arguments[I + 1], Arguments.slice(I, 2)});
      ++I;
    } else if (Word == "-mexnref" || Word == "-mno-exnref") {
      ArrayRef<std::string> Meaning =
          Word == "-mexnref" ? AsTryTable : AsLegacy;
      Options.push_back({Meaning[0], Meaning[1], Meaning});
    } else if (Word.starts_with("-x")) {
      Options.push_back({"-x", Word.drop_front(2), Alone});
    } else if (Word.starts_with("-")) {
      auto [Name, Value] = Word.split('=');
      Options.push_back({Name, Value, Alone});
    } else {
      Options.push_back({"", Word, Alone});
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

/// Whether there is an input, or a library, that is not a header.
static bool hasCode(ArrayRef<Option> Options) {
  StringRef Language = "none";
  for (auto [Name, Value, Spelling] : Options) {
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

/// Whether the options ask for `try_table`, if they name an encoding.
static std::optional<bool> asksTryTable(ArrayRef<Option> Options) {
  for (const Option &Candidate : reverse(Options))
    if (auto [Name, Value] = Candidate.Value.ltrim('-').split('=');
        Candidate.Name == "-mllvm" && Name == "wasm-use-legacy-eh")
      return Value.equals_insensitive("false") || Value == "0";
  return std::nullopt;
}

static std::string outputOfLink(ArrayRef<Option> Options) {
  for (auto [Name, Value, Spelling] : reverse(Options)) {
    if (Name == "--output" || (Name == "-o" && Spelling.size() == 2))
      return Value.str();
    if (StringRef Joined = Spelling.front();
        Joined.consume_front("-o") && !Joined.starts_with("bj"))
      return Joined.str();
  }
  return "a.out";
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
  if (last(Options, {"-mexception-handling", "-fwasm-exceptions"}) ||
      asksTryTable(Options).value_or(false))
    return true;
  // These two CPUs promise a fixed set of features.
  const Option *CPU = last(Options, {"-mcpu"});
  return !CPU || (CPU->Value != "mvp" && CPU->Value != "lime1");
}

/// Whether the options ask for a small module, if they say either way.
static std::optional<bool> asksToShrink(ArrayRef<Option> Options) {
  std::optional<bool> Optimizes;
  bool Debugs = false;
  for (const Option &Candidate : Options) {
    StringRef Stem = Candidate.Name.rtrim("0123456789");
    bool IsOff = Candidate.Name.substr(Stem.size()) == "0";
    if (is_contained(OptimizeFlags, Stem))
      Optimizes = !IsOff && Stem != "-Og";
    else if (is_contained(DebugFlags, Stem))
      Debugs = !IsOff;
  }
  return Debugs ? false : Optimizes;
}

static Words linkerFlags(ArrayRef<Option> Options) {
  Words Flags;
  bool ABIFollows = false;
  for (auto [Name, Value, Spelling] : Options) {
    if (Name == "-mllvm")
      Flags.push_back("-mllvm=" + Value.str());
    else if (Name == "-flto-jobs")
      Flags.push_back("--thinlto-jobs=" + Value.str());
    else if (Name == "-Xclang" &&
             std::exchange(ABIFollows, Value == "-target-abi"))
      Flags.push_back("-mllvm=-target-abi=" + Value.str());
  }
  if (const Option *LTO = last(Options, {"-flto", "-fno-lto"});
      LTO && LTO->Name == "-flto")
    Flags.emplace_back(LTO->Value == "thin" ? "--stackvm-lto=thin"
                                            : "--stackvm-lto=full");
  if (std::optional<bool> Shrinks = asksToShrink(Options))
    Flags.emplace_back(*Shrinks ? "--shrink" : "--no-shrink");
  // Hints take bytes, and an older wasm-opt would leave them at stale offsets.
  const Option *Level = last(Options, {"-Os", "-Oz", "-O1", "-O2", "-O3"});
  const Option *Binaryen = last(Options, {"--wasm-opt", "--no-wasm-opt"});
  if ((Level && isAlpha(Level->Name.back())) ||
      (Binaryen && Binaryen->Name == "--wasm-opt"))
    Flags.emplace_back("--no-branch-hints");
  for (StringRef Kind : RemarkKinds) {
    std::string On = "-Rpass" + Kind.str(), Off = "-Rno-pass" + Kind.str();
    if (const Option *Last = last(Options, {On, Off}); Last && Last->Name == On)
      Flags.push_back("-mllvm=-pass-remarks" + Kind.str() + "=" +
                      (Last->Value.empty() ? ".*" : Last->Value.str()));
  }
  return Flags;
}

Words StackVM::pluginFlags() {
  // Unlike -mllvm, -Xclang passes the assembler by, which cannot load a plugin.
  return {"-fplugin=" + pluginPath(), "-Xclang=-mllvm", "-Xclang=-stackvm"};
}

Words StackVM::optional(Words Flags) {
  Flags.emplace(Flags.begin(), StartOptional);
  Flags.emplace_back(EndOptional);
  return Flags;
}

static Words clangArguments(ArrayRef<Option> Options) {
  Words Arguments;
  bool AlreadyOptional = false, OnlyInputs = false;
  for (auto [Name, Value, Spelling] : Options) {
    OnlyInputs |= Name == "--";
    if (Name == StartOptional || Name == EndOptional)
      AlreadyOptional = Name == StartOptional;
    Words Spelled = Spelling.vec();
    if (!OnlyInputs &&
        (is_contained(ReadForLinker, Name) || is_contained(Habits, Name))) {
      // -mllvm also reaches the assembler, which has no plugin.
      if (Name == "-mllvm" && Value.ltrim('-').starts_with("stackvm"))
        Spelled = {"-Xclang=-mllvm", "-Xclang=" + Value.str()};
      if (!AlreadyOptional)
        Spelled = optional(std::move(Spelled));
    }
    append_range(Arguments, Spelled);
    // For other targets, clang itself leaves the libraries out of an object.
    if (!OnlyInputs && Name == "-r")
      append_range(Arguments, optional({"-nostdlib"}));
  }
  return Arguments;
}

/// Whether \p Linker, a name or a path, is lld or clang's default, which is
/// lld.
static bool isLLD(StringRef Linker) {
  StringRef Name = sys::path::filename(Linker).rtrim("-.0123456789");
  return Linker == "ld" || is_contained({"lld", "ld.lld", "wasm-ld"}, Name);
}

ClangRequest::ClangRequest(ArrayRef<std::string> Arguments) {
  std::vector<Option> Options = splitOptions(Arguments);
  if (const Option *Named = last(Options, {"--target", "-target"}))
    Target = Triple(Triple::normalize(Named->Value));
  if (const Option *Linker = last(Options, {"-fuse-ld"});
      Linker && !isLLD(Linker->Value))
    fail("-fuse-ld=" + Linker->Value + ": StackVM links only with lld");
  AsksHelp = last(Options, {"--help", "-help"});
  AsksVersion = last(Options, {"--version"});
  AsksBuiltinsPath =
      last(Options, {"-print-libgcc-file-name", "--print-libgcc-file-name"});
  if (const Option *Named = last(Options, {"--sysroot"}))
    Sysroot = Named->Value;
  UsesTryTable = asksTryTable(Options).value_or(Target.getOSName() == "wasip2");
  const Option *Threads = last(Options, {"-pthread", "-no-pthread"});
  WantsThreads = Threads ? Threads->Name == "-pthread"
                         : Target.getEnvironmentName() == "threads";
  Output = outputOfLink(Options);
  HasCode = hasCode(Options);
  // To clang a linker's flag is an input, and it may well name one.
  bool HasLinkerFlag = any_of(Options, [](const Option &Candidate) {
    return Candidate.Name == "-Xlinker" || Candidate.Name.starts_with("-Wl,");
  });
  Links = (HasCode || HasLinkerFlag) && !last(Options, StopEarly);
  AllowsExceptions = allowsExceptions(Options);
  ForLinker = linkerFlags(Options);
  HasMultiValueABI =
      is_contained(ForLinker, "-mllvm=-target-abi=experimental-mv");
  ForLinker.push_back("--stackvm-target=" + Target.str());
  if (WantsThreads)
    ForLinker.emplace_back("--stackvm-threads");
  ForClang = clangArguments(Options);
}
