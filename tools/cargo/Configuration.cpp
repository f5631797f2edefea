#include "Configuration.h"
#include "Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace llvm::StackVM;

Words StackVM::cargoOption(const Words &Arguments, StringRef Name) {
  Words Values;
  for (size_t I = 0; I < Arguments.size() && Arguments[I] != "--"; ++I) {
    StringRef Word = Arguments[I];
    if (Word == Name && I + 1 < Arguments.size())
      Values.push_back(Arguments[++I]);
    else if (Word.consume_front(Name) && Word.consume_front("="))
      Values.emplace_back(Word);
  }
  return Values;
}

std::string StackVM::cargoVariable(const Twine &Key) {
  std::string Name = "CARGO_" + StringRef(Key.str()).upper();
  std::ranges::replace_if(Name, std::not_fn(isAlnum), '_');
  return Name;
}

/// `cargo config` is not stable yet. Only the query is given this.
static constexpr StringRef AllowUnstable = "RUSTC_BOOTSTRAP=1";

CargoConfiguration::CargoConfiguration(Words Cargo, const Words &Arguments)
    : Query(std::move(Cargo)) {
  append_values(Query, "-Zunstable-options", "config", "get");
  for (const std::string &Setting : cargoOption(Arguments, "--config"))
    Query.push_back("--config=" + Setting);
  Words Command = Query;
  Command.emplace_back("--format=json");
  Expected<json::Value> Read = json::parse(ask(Command, AllowUnstable));
  if (!Read)
    fail("cannot read cargo's configuration: " + toString(Read.takeError()));
  if (json::Object *Table = Read->getAsObject())
    Root = std::move(*Table);
}

Words CargoConfiguration::values(const Twine &Key) const {
  if (std::optional<std::string> Value = variable(cargoVariable(Key)))
    return {*Value};
  std::string Dotted = Key.str();
  const json::Object *Table = &Root;
  const json::Value *Found = nullptr;
  for (StringRef Part : split(Dotted, '.')) {
    if (!Table || !(Found = Table->get(Part)))
      return {};
    Table = Found->getAsObject();
  }
  // cargo reports a value of another type.
  Words Values;
  json::Path::Root Ignored;
  if (std::optional<StringRef> Text = Found->getAsString())
    Values.emplace_back(*Text);
  else
    json::fromJSON(*Found, Values, Ignored);
  return Values;
}

std::optional<std::string> CargoConfiguration::tool(StringRef Name) const {
  std::string Key = "build." + Name.str();
  for (const std::string &Variable : {Name.upper(), cargoVariable(Key)})
    if (std::optional<std::string> Program = variable(Variable))
      return Program;
  Words Given = values(Key);
  if (Given.empty())
    return std::nullopt;
  StringRef Program = Given.front();
  if (!Program.contains('/') || sys::path::is_absolute(Program))
    return Program.str();
  // A file's relative path starts beside the folder that the file is in. The
  // answer is: build.rustc = "tools/rustc" # /project/.cargo/config.toml
  Words Command = Query;
  append_values(Command, "--show-origin", Key);
  std::string Line = ask(Command, AllowUnstable);
  StringRef File = StringRef(Line).trim().split("\" # ").second;
  StringRef Start = sys::path::parent_path(sys::path::parent_path(File));
  return ((Start.empty() ? "." : Start) + "/" + Program).str();
}

/// Whether a \p Condition such as `cfg(all(unix, not(target_os = "linux")))`
/// holds. \p Facts are the lines of `rustc --print cfg`.
static bool holds(StringRef Condition, ArrayRef<StringRef> Facts) {
  struct Group {
    StringRef Operator;
    bool All = true, Any = false;
  };
  SmallVector<Group> Open(1);
  auto Add = [&](bool Holds) {
    Open.back().All &= Holds;
    Open.back().Any |= Holds;
  };
  for (StringRef Rest = Condition; !(Rest = Rest.ltrim(" \t\n,")).empty();) {
    if (Rest.consume_front(")")) {
      if (Open.size() == 1)
        return false;
      auto [Operator, All, Any] = Open.pop_back_val();
      Add(Operator == "any" ? Any : Operator == "not" ? !All : All);
      continue;
    }
    StringRef Name = Rest.substr(0, Rest.find_first_of(" \t\n,()="));
    Rest = Rest.drop_front(Name.size()).ltrim();
    if (Rest.consume_front("(")) {
      Open.push_back({Name});
    } else if (Rest.consume_front("=")) {
      StringRef Value;
      std::tie(Value, Rest) = Rest.split('"').second.split('"');
      Add(is_contained(Facts, (Name + "=\"" + Value + "\"").str()));
    } else {
      Add(Name == "true" || is_contained(Facts, Name));
    }
  }
  return Open.front().Any;
}

bool CargoConfiguration::hasRunner(StringRef Target,
                                   const std::string &Rustc) const {
  if (!values("target." + Target + ".runner").empty())
    return true;
  const json::Object *Targets = Root.getObject("target");
  if (!Targets)
    return false;
  std::string Facts;
  return any_of(*Targets, [&](const json::Object::value_type &Entry) {
    const json::Object *Table = Entry.second.getAsObject();
    StringRef Key = Entry.first;
    if (!Key.starts_with("cfg(") || !Table || !Table->get("runner"))
      return false;
    if (Facts.empty())
      Facts = ask({Rustc, "--print=cfg", "--target=" + Target.str()});
    return holds(Key, to_vector_of<StringRef>(split(Facts, '\n')));
  });
}
