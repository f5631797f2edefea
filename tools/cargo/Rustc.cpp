#include "Rustc.h"
#include "Files.h"
#include "StandardLibrary.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

/// What a command line of rustc or rustdoc asks for.
class RustcRequest {
  const Words &Given;
  /// With each @FILE replaced by its lines.
  Words Arguments;

public:
  explicit RustcRequest(const Words &Given);

  /// The values of the option \p Name, in any spelling.
  Words values(StringRef Name) const;
  /// The last value that -C gives to \p Name, which is the one that wins.
  std::optional<std::string> codegen(StringRef Name) const;
  bool isTest() const { return is_contained(Arguments, "--test"); }
  /// Empty for a compile that is not for WebAssembly.
  std::string wasmTarget() const;
  /// Whether the output will hold code of the standard library's objects.
  bool linksStandardLibrary() const;
  Words withoutSysroot() const;
};

} // namespace

RustcRequest::RustcRequest(const Words &Given) : Given(Given) {
  for (StringRef Word : Given) {
    // The second kind of file is unstable, and cargo writes none.
    if (!Word.starts_with("@") || Word.starts_with("@shell:")) {
      Arguments.emplace_back(Word);
      continue;
    }
    std::string Text = readFile(Word.drop_front());
    for (StringRef Rest = Text; !Rest.empty(); Rest = Rest.split('\n').second)
      Arguments.emplace_back(Rest.split('\n').first.rtrim('\r'));
  }
}

Words RustcRequest::values(StringRef Name) const {
  Words Values;
  for (size_t I = 0; I < Arguments.size(); ++I) {
    StringRef Word = Arguments[I];
    if (Word == Name && I + 1 < Arguments.size())
      Values.push_back(Arguments[++I]);
    else if (Word.consume_front(Name) &&
             (!Name.starts_with("--") || Word.consume_front("=")))
      Values.emplace_back(Word);
  }
  return Values;
}

std::optional<std::string> RustcRequest::codegen(StringRef Name) const {
  std::optional<std::string> Last;
  for (StringRef Option : {"-C", "--codegen"})
    for (StringRef Setting : values(Option))
      if (auto [Key, Value] = Setting.split('=');
          join(split(Key, '_'), "-") == Name)
        Last = Value;
  return Last;
}

std::string RustcRequest::wasmTarget() const {
  Words Targets = values("--target");
  if (Targets.empty() || !Targets.back().starts_with("wasm"))
    return "";
  requireRustTarget(Targets.back());
  return Targets.back();
}

bool RustcRequest::linksStandardLibrary() const {
  // Whether the option is missing, or has an item for which Holds does.
  auto Allows = [&](StringRef Name, auto Holds) {
    std::string List = join(values(Name), ",");
    return List.empty() || any_of(split(List, ','), [&](StringRef Item) {
             return Holds(Item.split('=').first);
           });
  };
  // Any other question ends the compile before it makes code.
  return Allows("--print",
                [](StringRef Item) {
                  return Item == "link-args" || Item == "native-static-libs";
                }) &&
         Allows("--emit", [](StringRef Item) { return Item == "link"; }) &&
         (isTest() || Allows("--crate-type", [](StringRef Item) {
            return Item != "lib" && Item != "rlib";
          }));
}

Words RustcRequest::withoutSysroot() const {
  // A file of arguments is there because they are too many to pass.
  if (values("--sysroot").empty())
    return Given;
  Words Kept;
  for (size_t I = 0; I < Arguments.size(); ++I)
    if (Arguments[I] == "--sysroot")
      ++I;
    else if (!Arguments[I].starts_with("--sysroot="))
      Kept.push_back(Arguments[I]);
  return Kept;
}

/// cargo and sccache tell compilers apart by this answer, and by nothing that
/// the compiler loads. Some build scripts count its lines.
[[noreturn]] static void describe(const RustToolchain &Toolchain) {
  std::string Version = ask({Toolchain.upstreamTool("rustc"), "-vV"});
  for (StringRef Line : split(StringRef(Version).rtrim(), '\n')) {
    outs() << Line;
    if (Line.starts_with("binary:"))
      outs() << " with StackVM " << Toolchain.stamp();
    outs() << '\n';
  }
  std::exit(EXIT_SUCCESS);
}

/// Whether \p Linker is LLVM's own, which StackVM's driver runs in the end.
static bool isLLD(StringRef Linker) {
  return is_contained({"rust-lld", "lld", "wasm-ld"},
                      sys::path::filename(Linker).rtrim("0123456789.-"));
}

static std::string ourLinker(const RustToolchain &Toolchain, StringRef Target) {
  return "-Clinker=" + Toolchain.tool(Target + "-wasm-ld");
}

static void chooseLinker(const RustToolchain &Toolchain,
                         const RustcRequest &Request, StringRef Target,
                         Words &Command) {
  std::optional<std::string> Linker = Request.codegen("linker");
  if (!Linker || isLLD(*Linker)) {
    Command.push_back(ourLinker(Toolchain, Target));
    return;
  }
  if (std::optional<std::string> LTO = Request.codegen("linker-plugin-lto");
      LTO && !is_contained({"n", "no", "off", "false"}, *LTO))
    fail("under -Clinker-plugin-lto the linker '" + *Linker +
         "' would generate the code, without StackVM; leave out one of the "
         "two");
}

/// The arguments of \p Request, with a sysroot that StackVM has compiled.
static Words withOurLibraries(const RustToolchain &Toolchain,
                              const RustcRequest &Request, StringRef Target) {
  Words Named = Request.values("--sysroot");
  std::string Theirs =
      Named.empty() ? Toolchain.upstreamSysroot() : realPath(Named.back());
  Words Arguments = {"--sysroot=" +
                     recompiledSysroot(Toolchain, Theirs, Target)};
  append_range(Arguments, Request.withoutSysroot());
  return Arguments;
}

[[noreturn]] static void handOver(Words Command, const Words &Arguments) {
  append_range(Command, Arguments);
  become(Command.front(), Command);
}

void StackVM::actAsRustc(const RustToolchain &Toolchain,
                         const Words &Arguments) {
  if (Arguments == Words{"-vV"})
    describe(Toolchain);
  RustcRequest Request(Arguments);
  std::string Target = Request.wasmTarget();
  if (Target.empty())
    handOver({Toolchain.upstreamTool("rustc")}, Arguments);

  Words Command = Toolchain.rustcWithPlugin();
  // Or an incremental compile would reuse the objects of an older StackVM.
  Command.push_back("-Cmetadata=stackvm-" + Toolchain.stamp());
  if (!Request.linksStandardLibrary())
    handOver(Command, Arguments);

  append_range(Command, withOurLibraries(Toolchain, Request, Target));
  chooseLinker(Toolchain, Request, Target, Command);
  become(Command.front(), Command);
}

void StackVM::actAsRustdoc(const RustToolchain &Toolchain,
                           const Words &Arguments) {
  std::string Rustdoc =
      variable(UsersRustdoc).value_or(Toolchain.upstreamTool("rustdoc"));
  RustcRequest Request(Arguments);
  std::string Target = Request.wasmTarget();
  if (!Request.isTest() || Target.empty())
    handOver({Rustdoc}, Arguments);
  // rustdoc compiles tests with the rustc beside it, and no stable option names
  // another. So that one makes only bitcode, and our linker makes the code.
  Words Command = withOurLibraries(Toolchain, Request, Target);
  append_values(Command, "-Clinker-plugin-lto", ourLinker(Toolchain, Target));
  handOver({Rustdoc}, Command);
}
