#include "Link/Plan.h"
#include "Installation.h"
#include "Link/Store.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

/// A command without the files that StackVM supplies, and a list of those.
struct SplitCommand {
  LinkCommand Users;
  std::set<Library> Wanted;
  /// The C library is one of the user's.
  bool HasForeignC = false;
  /// The user's libc++abi, if it was built without exceptions.
  bool HasCXXWithoutExceptions = false;

  SplitCommand(LinkCommand Command, const LinkRequest &Request);
  bool hasC() const { return HasForeignC || Wanted.contains(Library::C); }

private:
  bool claimLibrary(StringRef Name);
  bool claimFile(StringRef Path, const LinkRequest &Request, Words &Added);
};

} // namespace

static constexpr std::pair<StringRef, Library> LibraryNames[] = {
    {"c", Library::C},
    {"c++", Library::CXX},
    {"c++abi", Library::CXX},
    {"c++experimental", Library::CXXExperimental},
    {"c-printscan-no-floating-point", Library::PrintfWithoutFloats}};

/// What another build of wasi-libc keeps outside libc.a. The first must come
/// before it.
static constexpr StringRef OptionalParts[] = {"c-printscan-long-double",
                                              "dl",
                                              "setjmp",
                                              "unwind",
                                              "wasi-emulated-getpid",
                                              "wasi-emulated-mman",
                                              "wasi-emulated-process-clocks",
                                              "wasi-emulated-pthread",
                                              "wasi-emulated-signal"};

static std::string ourLibraryFolder() {
  return supportPath("sysroot/lib/wasm32-wasip1");
}

bool SplitCommand::claimLibrary(StringRef Name) {
  // The driver adds the runtime by itself, in the variant that fits.
  if (Name.starts_with("stackvm-rt"))
    return true;
  for (auto [Known, Which] : LibraryNames) {
    if (Name != Known)
      continue;
    std::optional<std::string> Found = Users.findLibrary(Name);
    if (!Found || sys::fs::equivalent(sys::path::parent_path(*Found),
                                      ourLibraryFolder())) {
      Wanted.insert(Which);
      return true;
    }
    HasForeignC |= Which == Library::C;
    if (Name == "c++abi")
      HasCXXWithoutExceptions = !is_contained(symbolsOf(*Found), "__cxa_throw");
  }
  return false;
}

bool SplitCommand::claimFile(StringRef Path, const LinkRequest &Request,
                             Words &Added) {
  StringRef Name = sys::path::filename(Path);
  // A build may have looked a library up, and found the default variant.
  bool IsInSysroot =
      Request.isWASI() &&
      sys::fs::equivalent(sys::path::parent_path(Path), ourLibraryFolder());
  for (auto [Known, Which] : LibraryNames)
    if (IsInSysroot && Name == ("lib" + Known + ".a").str()) {
      Wanted.insert(Which);
      return true;
    }
  // clang names these in its own folder, whether or not they are there.
  if (IsInSysroot || Path.contains("/lib/clang/")) {
    for (auto [Prefix, Which] :
         {std::pair("libclang_rt.builtins", Library::Builtins),
          std::pair("libclang_rt.profile", Library::Profile)})
      if (Name.starts_with(Prefix)) {
        Wanted.insert(Which);
        return true;
      }
  }
  // Another libc's components may be entered in another way.
  if (!hasC() || (HasForeignC && Request.isComponent()))
    return false;
  if (Name == "crt1.o" || Name == "crt1-command.o")
    Added.emplace_back("--undefined=_start");
  else if (Name != "crt1-reactor.o")
    return false;
  else if (Users.has({"shared"})) // Its loader runs the constructors.
    Added.emplace_back("--no-entry");
  else
    Added.emplace_back("--undefined=_initialize");
  return true;
}

SplitCommand::SplitCommand(LinkCommand Command, const LinkRequest &Request)
    : Users(std::move(Command)) {
  if (!Request.Target.isArch32Bit())
    return;
  // The search for a library reads the options, so they must stay whole.
  std::vector<LinkOption> Kept = Users.Options;
  if (Request.isWASI())
    erase_if(Kept, [&](const LinkOption &Option) {
      return Option.Name == "library" && claimLibrary(Option.Value) &&
             (!Option.Value.starts_with("stackvm-rt") ||
              is_contained(Users.values("library"), "c"));
    });
  Words Added;
  erase_if(Kept, [&](const LinkOption &Option) {
    return Option.Name.empty() && claimFile(Option.Value, Request, Added);
  });
  Users.Options = std::move(Kept);
  Users.append(Added);

  if (HasForeignC) {
    for (StringRef Part : OptionalParts)
      if (Users.findLibrary(Part))
        Users.Options.insert(Part == OptionalParts[0]
                                 ? find_if(Users.Options,
                                           [](const LinkOption &O) {
                                             return O.Name == "library" &&
                                                    O.Value == "c";
                                           })
                                 : Users.Options.end(),
                             {"library", Part.str(), {"-l" + Part.str()}});
    Wanted.insert(Library::Support);
    Users.append({"--undefined=__wasi_init_tp"});
  }
  if (hasC())
    Wanted.insert(Library::Sanitizers);
  // For -lm, -lpthread and their kin, which are empty.
  if (Request.isWASI())
    Users.append({"-L" + ourLibraryFolder(), "-L" + supportPath()});
}

/// Adds the libraries of \p Plan's variant to its command and its inputs.
static void addLibraries(LinkPlan &Plan, std::set<Library> Wanted) {
  Plan.Command.append({"--no-whole-archive"});
  auto Add = [&](Library Which) {
    std::string Path = obtain(Which, Plan.Chosen);
    Plan.Command.Options.push_back(LinkOption::file(Path));
    Plan.Inputs->addOurs(Path);
  };
  // Code generation in the linker may call into these at the last moment.
  for (Library Which : {Library::PrintfWithoutFloats, Library::Support,
                        Library::C, Library::Builtins, Library::Profile})
    if (Wanted.erase(Which))
      Add(Which);
  // The others are not made for a program that has no use for them.
  for (Library Which :
       {Library::Sanitizers, Library::CXXExperimental, Library::CXX})
    if (Wanted.contains(Which) &&
        Plan.Inputs->lacksSymbolOf(bitcodeOf(Which, Plan.Chosen)))
      Add(Which);
  updateTraits(Plan.Files, *Plan.Inputs);
}

/// Reads the user's files, and chooses a variant for them.
static LinkPlan startPlan(const SplitCommand &Split,
                          const LinkRequest &Request) {
  LinkPlan Plan{Split.Users, {}, std::make_unique<LinkInputs>(Split.Users), {}};
  // The start-up code is not read yet. `main` may be in an archive.
  if (is_contained(Split.Users.values("undefined"), "_start"))
    for (StringRef Main : {"__main_void", "__main_argc_argv", "main"}) {
      Plan.Inputs->require(Main);
      if (Plan.Inputs->isDefined(Main))
        break;
    }
  updateTraits(Plan.Files, *Plan.Inputs);
  Plan.Chosen = chooseVariant(Plan.Command, Request, Plan.Files);
  return Plan;
}

static LinkPlan resolve(const SplitCommand &Split, const LinkRequest &Request) {
  LinkPlan Plan = startPlan(Split, Request);
  addLibraries(Plan, Split.Wanted);
  // The libraries may have loaded more of the user's members, such as one that
  // replaces `operator new`.
  Variant Better = chooseVariant(Plan.Command, Request, Plan.Files);
  // Objects with the two ABIs work together while they pass no aggregate, so
  // the libraries follow whichever passes one to them.
  if (Better.HasMultiValueABI && findABIMismatch(Plan.Files))
    Better.HasMultiValueABI = Better.HasMultiValueRuntime = false;
  if (Better != Plan.Chosen) {
    Plan = startPlan(Split, Request);
    Plan.Chosen = Better;
    addLibraries(Plan, Split.Wanted);
  }
  if (std::optional<std::string> Mismatch = findABIMismatch(Plan.Files))
    fail(*Mismatch);
  return Plan;
}

static void addMemoryDefaults(LinkPlan &Plan, const LinkRequest &Request) {
  LinkCommand &Command = Plan.Command;
  // The linker's 64 KB are too few for programs that were written for Linux.
  uint64_t Limit = UINT32_MAX;
  StringRef(Command.value("max-memory").value_or("")).getAsInteger(0, Limit);
  if (!Command.has({"initial-memory", "global-base"}) && Limit >= 64 << 20)
    Command.prepend({"-z", "stack-size=8388608"});
  // A user who asks the linker itself for shared memory has a host to match.
  if (!Plan.Chosen.hasThreads() ||
      (Command.has({"shared-memory"}) && !Request.WantsThreads))
    return;
  // Under wasi-threads, each thread is an instance that imports the one memory.
  Command.append({"--shared-memory"});
  for (std::string Option : {"import-memory", "export-memory"})
    if (!Command.has({Option}))
      Command.append({"--" + Option});
  // A shared memory must have a maximum, which by default is its first size.
  if (!Command.has({"max-memory", "no-growable-memory"}))
    Command.append({"--max-memory=4294967296"});
}

static bool exportsFunction(const InputFile &File) {
  if (File.Object)
    return !File.Object->exports().empty();
  return any_of(*File.Bitcode, [](const Function &F) {
    return F.hasFnAttribute("wasm-export-name");
  });
}

static void prepareExports(LinkPlan &Plan) {
  LinkCommand &Command = Plan.Command;
  bool HasExports = Command.has(
      {"export", "export-if-defined", "export-dynamic", "export-all"});
  for (const InputFile &File : Plan.Inputs->files()) {
    // Start-up code of the user's has its own idea of when constructors run.
    if (!File.IsOurs && File.refersTo("__wasm_call_ctors"))
      return;
    HasExports |= !File.IsOurs && exportsFunction(File);
  }
  if (!HasExports || Command.has({"emit-relocs"}))
    return;
  Plan.WrapsExports = true;
  Plan.IsCommand = !Plan.Inputs->isDefined("_initialize");
  // These functions must come before any that has debug information.
  Command.prepend({"--whole-archive", obtain(Library::Exports, Plan.Chosen),
                   "--no-whole-archive"});
  if (Plan.IsCommand && Plan.Inputs->isDefined("__stdio_exit_needed"))
    Command.append({"--undefined=fflush"});
}

LinkPlan StackVM::planLink(const LinkCommand &Command,
                           const LinkRequest &Request) {
  SplitCommand Split(Command, Request);
  if (Split.HasCXXWithoutExceptions &&
      startPlan(Split, Request).Chosen.Exceptions != Encoding::None) {
    erase_if(Split.Users.Options, [](const LinkOption &Option) {
      return Option.Name == "library" &&
             (Option.Value == "c++" || Option.Value == "c++abi");
    });
    Split.Wanted.insert(Library::CXX);
  }
  LinkPlan Plan = resolve(Split, Request);
  // In our own C library, these two are loaded without being named.
  if (Split.HasForeignC && Plan.Chosen.Exceptions != Encoding::None &&
      Plan.Inputs->isDefined("__cxa_throw"))
    Plan.Command.append({"--undefined=__stackvm_terminate_if_uncaught"});
  if (Split.HasForeignC && any_of(Plan.Inputs->files(), [](const InputFile &F) {
        return F.refersTo("__main_argc_argv");
      }))
    Plan.Command.append({"--undefined=__main_argc_argv"});
  if (Split.hasC() && !Command.isPartial()) {
    addMemoryDefaults(Plan, Request);
    prepareExports(Plan);
  }
  if (Split.hasC() && Plan.Chosen.hasThreads() &&
      !Command.has({"no-check-features"}))
    checkFitForThreads(Plan.Files);
  checkThreadLocals(Plan.Files);
  return Plan;
}
