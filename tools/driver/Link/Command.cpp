#include "Link/Command.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace llvm::StackVM;

/// The options whose value may be the next argument.
static constexpr StringRef TakeValue[] = {
    // wasm-ld's.
    "L", "Map", "O", "allow-undefined-file", "e", "entry", "error-limit",
    "export", "export-if-defined", "keep-section", "l", "library",
    "library-path", "m", "mllvm", "o", "reproduce", "rpath", "rsp-quoting",
    "soname", "thinlto-cache-dir", "thinlto-cache-policy", "threads",
    "trace-symbol", "u", "undefined", "unresolved-symbols", "wrap", "y", "z",
    // wasm-component-ld's.
    "adapt", "component-type", "string-encoding", "wasi-adapter",
    // Other linkers'.
    "dynamic-list", "exclude-libs", "h", "hash-style", "rpath-link",
    "version-script"};

static constexpr std::pair<StringRef, StringRef> LongNames[] = {
    {"E", "export-dynamic"}, {"L", "library-path"}, {"e", "entry"},
    {"l", "library"},        {"r", "relocatable"},  {"u", "undefined"}};

/// Splits an option such as `-lm`, whose value follows a single letter.
static std::optional<std::pair<StringRef, StringRef>>
splitJoined(StringRef Word) {
  StringRef Name = Word.drop_front().split('=').first;
  // A long option may have one dash too.
  if (Word.size() < 3 || is_contained(TakeValue, Name) ||
      Name.starts_with("lto-") || !StringRef("Llouz").contains(Word[1]))
    return std::nullopt;
  return {{Word.substr(1, 1), Word.substr(2)}};
}

static std::vector<LinkOption> parse(const Words &Arguments) {
  std::vector<LinkOption> Options;
  for (size_t I = 0; I < Arguments.size(); ++I) {
    StringRef Word = Arguments[I];
    if (!Word.starts_with('-') || Word == "-") {
      Options.push_back(LinkOption::file(Arguments[I]));
      continue;
    }
    Words Spelling = {Arguments[I]};
    auto [Name, Value] = splitJoined(Word).value_or(Word.ltrim('-').split('='));
    if (Word.ltrim('-') == Name && is_contained(TakeValue, Name) &&
        I + 1 < Arguments.size()) {
      Value = Arguments[++I];
      Spelling.emplace_back(Value);
    }
    for (auto [Short, Long] : LongNames)
      if (Name == Short)
        Name = Long;
    Options.push_back({Name.empty() ? "-" : Name.str(), Value.str(), Spelling});
  }
  return Options;
}

LinkCommand::LinkCommand(const Words &Arguments) : Options(parse(Arguments)) {}

bool LinkCommand::has(ArrayRef<StringRef> Names) const {
  return any_of(Options, [&](const LinkOption &Option) {
    return is_contained(Names, Option.Name);
  });
}

Words LinkCommand::values(StringRef Name) const {
  Words Values;
  for (const LinkOption &Option : Options)
    if (Option.Name == Name)
      Values.push_back(Option.Value);
  return Values;
}

std::optional<std::string> LinkCommand::value(StringRef Name) const {
  Words Values = values(Name);
  return Values.empty() ? std::nullopt : std::optional(Values.back());
}

std::optional<std::string> LinkCommand::llvmValue(StringRef Name) const {
  std::optional<std::string> Last;
  for (StringRef Flag : values("mllvm"))
    if (auto [Given, Value] = Flag.ltrim('-').split('='); Given == Name)
      Last = Value;
  return Last;
}

std::optional<std::string> LinkCommand::findLibrary(StringRef Name) const {
  Words Files;
  if (Name.consume_front(":"))
    Files = {Name.str()};
  else if (has({"shared", "pie", "Bdynamic"}) && !has({"Bstatic", "static"}))
    Files = {"lib" + Name.str() + ".so", "lib" + Name.str() + ".a"};
  else
    Files = {"lib" + Name.str() + ".a"};
  for (const std::string &Folder : values("library-path"))
    for (const std::string &File : Files)
      if (std::string Path = Folder + "/" + File; sys::fs::exists(Path))
        return Path;
  return std::nullopt;
}

void LinkCommand::append(const Words &Arguments) {
  append_range(Options, parse(Arguments));
}

void LinkCommand::prepend(const Words &Arguments) {
  std::vector<LinkOption> Added = parse(Arguments);
  Options.insert(Options.begin(), Added.begin(), Added.end());
}

std::optional<std::string> LinkCommand::take(StringRef Name) {
  std::optional<std::string> Last = value(Name);
  erase_if(Options, [&](const LinkOption &O) { return O.Name == Name; });
  return Last;
}

Words LinkCommand::words() const {
  Words All;
  for (const LinkOption &Option : Options)
    append_range(All, Option.Spelling);
  return All;
}

static constexpr StringRef UnixFlags[] = {
    // wasm-ld searches archives again, takes only what is needed, and reports
    // undefined symbols, all without being asked.
    "(", ")", "allow-shlib-undefined", "as-needed", "end-group",
    "no-allow-shlib-undefined", "no-as-needed", "no-undefined", "start-group",
    // These are about ELF's dynamic symbols and dynamic loader.
    "Bsymbolic-functions", "copy-dt-needed-entries", "disable-new-dtags",
    "dynamic-list", "enable-new-dtags", "exclude-libs", "h", "hash-style",
    "no-copy-dt-needed-entries", "no-undefined-version", "rpath-link",
    "undefined-version", "version-script",
    // These only tune the layout of an ELF file, or the linker itself.
    "X", "compress-debug-sections", "discard-all", "discard-locals",
    "eh-frame-hdr", "gdb-index", "icf", "no-keep-memory", "no-relax", "relax",
    "sort-common", "warn-common", "x"};

void StackVM::dropUnixFlags(LinkCommand &Command) {
  if (!Command.has({"shared"}))
    Command.take("Bsymbolic");
  erase_if(Command.Options, [](const LinkOption &Option) {
    // Of the keywords, wasm-ld knows these two. The rest are ELF's.
    if (Option.Name == "z")
      return !Option.Value.starts_with("stack-size=") &&
             Option.Value != "muldefs";
    return is_contained(UnixFlags, Option.Name);
  });
}
