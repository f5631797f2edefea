#include "Link/UnixLibrary.h"
#include "Installation.h"
#include "Launcher.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/ArchiveWriter.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace llvm::StackVM;

bool StackVM::makesUnixLibrary(const LinkCommand &Command) {
  std::string Output = Command.output();
  StringRef Name = sys::path::filename(Output);
  return Command.has({"shared"}) && !Command.has({"experimental-pic"}) &&
         is_contained(Command.values("library"), "c") &&
         !namesPlainModule(Name) &&
         (Command.has({"soname", "h"}) ||
          (Name.starts_with("lib") && Name.contains(".so")));
}

/// The toolchain's own files join the program when that is linked.
static bool isOfToolchain(StringRef Path) {
  return Path.starts_with(supportPath()) || Path.contains("/lib/clang/") ||
         sys::path::filename(Path).starts_with("crt1");
}

void StackVM::writeUnixLibrary(const LinkCommand &Command) {
  ExitOnError Require((programName() + ": error: ").str());
  std::vector<std::unique_ptr<MemoryBuffer>> Files;
  // The members of a thin archive live as long as it does.
  std::vector<std::unique_ptr<object::Archive>> Archives;
  std::vector<NewArchiveMember> Members;
  for (const LinkOption &Option : Command.Options) {
    std::optional<std::string> Path;
    if (Option.Name.empty())
      Path = Option.Value;
    else if (Option.Name == "library" &&
             !is_contained({"c", "c++", "c++abi"}, Option.Value) &&
             !(Path = Command.findLibrary(Option.Value)))
      fail("unable to find library -l" + Option.Value);
    if (!Path || isOfToolchain(*Path))
      continue;
    auto File = MemoryBuffer::getFile(*Path);
    if (!File)
      fail("cannot open " + *Path + ": " + File.getError().message());
    MemoryBufferRef Contents = *Files.emplace_back(std::move(*File));
    file_magic Kind = identify_magic(Contents.getBuffer());
    if (Kind == file_magic::wasm_object || Kind == file_magic::bitcode) {
      Members.emplace_back(Contents).MemberName =
          sys::path::filename(Contents.getBufferIdentifier());
      continue;
    }
    if (Kind != file_magic::archive)
      fail(*Path + ": not an object or a library for WebAssembly");
    Archives.push_back(Require(object::Archive::create(Contents)));
    Error Failure = Error::success();
    for (const object::Archive::Child &Member :
         Archives.back()->children(Failure))
      Members.push_back(Require(
          NewArchiveMember::getOldMember(Member, /*Deterministic=*/true)));
    Require(std::move(Failure));
  }
  Require(writeArchive(Command.output(), Members,
                       SymtabWritingMode::NormalSymtab, object::Archive::K_GNU,
                       /*Deterministic=*/true, /*Thin=*/false));
}

void StackVM::findUnixLibraries(LinkCommand &Command) {
  for (LinkOption &Option : Command.Options) {
    if (Option.Name != "library" || Command.findLibrary(Option.Value))
      continue;
    std::optional<std::string> Path =
        Command.findLibrary(":lib" + Option.Value + ".so");
    file_magic Kind;
    if (Path && !identify_magic(*Path, Kind) && Kind == file_magic::archive)
      Option = LinkOption::file(*Path);
  }
}
