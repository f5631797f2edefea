/// \file
/// stackvm-ar, stackvm-nm, stackvm-strip and their kin: LLVM's tools of those
/// names, which read WebAssembly and bitcode as the host's do not.
///
/// They cannot read a launcher. So the tool is given a copy of its module, and
/// what the tool makes of that copy gets the launcher's script again.

#include "Installation.h"
#include "Launcher.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

/// A launcher among the arguments, and the copy of its module.
struct Unwrapped {
  std::string Path;
  std::string Script;
  std::string Copy;
};

} // namespace

/// Options that may be joined to the name of a program.
static constexpr StringRef JoinedOptions[] = {"-object=", "--object="};

/// The options of llvm-objcopy whose value may be the next argument.
static constexpr StringRef CopyOptionsWithValue[] = {"--add-section",
                                                     "--dump-section",
                                                     "--keep-section",
                                                     "--only-section",
                                                     "--remove-section",
                                                     "-R",
                                                     "-j"};

static void require(std::error_code Code, const Twine &Action) {
  if (Code)
    fail("cannot " + Action + ": " + Code.message());
}

/// The folder of the copies, which is removed however the program ends.
static const std::string &scratchFolder() {
  static const std::string Folder = [] {
    SmallString<128> Path;
    require(sys::fs::createUniqueDirectory("stackvm", Path),
            "make a temporary folder");
    return std::string(Path);
  }();
  [[maybe_unused]] static const int Registered = std::atexit([] {
    consumeError(errorCodeToError(sys::fs::remove_directories(Folder)));
  });
  return Folder;
}

static std::unique_ptr<MemoryBuffer> readRegularFile(StringRef Path) {
  if (!sys::fs::is_regular_file(Path))
    return nullptr;
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  return File ? std::move(*File) : nullptr;
}

/// The position of the argument that names the output, if one does.
static std::optional<size_t> findOutput(StringRef Tool, Words &Arguments) {
  SmallVector<size_t> Files;
  for (size_t I = 0; I < Arguments.size(); ++I) {
    StringRef Word = Arguments[I];
    if (Tool == "strip" && Word.consume_front("-o")) {
      if (!Word.empty()) {
        Arguments.insert(Arguments.begin() + I + 1, Word.str());
        Arguments[I] = "-o";
      }
      if (I + 1 < Arguments.size())
        return I + 1;
    } else if (is_contained(CopyOptionsWithValue, Word)) {
      ++I;
    } else if (Word == "-" || !Word.starts_with("-")) {
      Files.push_back(I);
    }
  }
  if (Tool == "objcopy" && Files.size() == 2)
    return Files.back();
  return std::nullopt;
}

/// Puts a copy of its module in the place of each launcher but the output.
static std::vector<Unwrapped> unwrap(Words &Arguments,
                                     std::optional<size_t> Output) {
  std::vector<Unwrapped> Found;
  for (auto [Position, Argument] : enumerate(Arguments)) {
    StringRef Path = Argument;
    for (StringRef Option : JoinedOptions)
      Path.consume_front(Option);
    std::unique_ptr<MemoryBuffer> File = readRegularFile(Path);
    std::optional<Launcher> Parts =
        File ? Launcher::split(File->getBuffer()) : std::nullopt;
    if (!Parts || Position == Output)
      continue;
    // Messages name the copy, so it has the launcher's own name.
    std::string Folder = scratchFolder() + "/" + std::to_string(Position);
    require(sys::fs::create_directory(Folder), "make a temporary folder");
    std::string Copy = Folder + "/" + sys::path::filename(Path).str();
    Launcher{"", Parts->Module}.write(Copy);
    Found.push_back({Path.str(), Parts->Script.str(), Copy});
    Argument.replace(Argument.size() - Path.size(), Path.size(), Copy);
  }
  return Found;
}

/// Writes \p Script and the module in the file \p Module to \p Path.
static void wrap(StringRef Script, StringRef Module, StringRef Path) {
  std::unique_ptr<MemoryBuffer> File = readRegularFile(Module);
  if (!File)
    return; // The tool wrote to a pipe or a device.
  // A link stays a link, and a file keeps its permissions.
  SmallString<256> Real(Path);
  sys::fs::file_status Old;
  bool Exists = !sys::fs::status(Path, Old) && !sys::fs::real_path(Path, Real);
  Launcher{Script, File->getBuffer()}.write(Real);
  if (Exists && Module != Path)
    require(sys::fs::setPermissions(Real, Old.permissions()),
            "keep the permissions of '" + Path + "'");
}

int main(int Count, char **Values) {
  std::string Self = sys::fs::getMainExecutable("", nullptr);
  StringRef Tool = sys::path::filename(Self).split('-').second;
  std::string Program = llvmTool("llvm-" + Tool.str());
  // An archive's members are stored as they are.
  if (Tool == "ar" || Tool == "ranlib" || Tool == "profdata")
    becomeLLVMTool(Program, Words(Values + 1, Values + Count));

  Words Arguments = expandArguments(Count, Values);
  std::optional<size_t> Output = findOutput(Tool, Arguments);
  std::vector<Unwrapped> Launchers = unwrap(Arguments, Output);
  if (Launchers.empty())
    becomeLLVMTool(Program, std::move(Arguments));

  SmallVector<StringRef> Command = {Program};
  append_range(Command, Arguments);
  std::string Problem;
  int Status = sys::ExecuteAndWait(Program, Command, /*Env=*/std::nullopt,
                                   /*Redirects=*/{}, /*SecondsToWait=*/0,
                                   /*MemoryLimit=*/0, &Problem);
  if (Status < 0)
    fail(Program + ": " + Problem);
  if (Status != 0 || (Tool != "strip" && Tool != "objcopy"))
    return Status;
  if (!Output)
    for (const Unwrapped &Input : Launchers)
      wrap(Input.Script, Input.Copy, Input.Path);
  else if (StringRef Path = Arguments[*Output]; !namesPlainModule(Path))
    wrap(Launchers.front().Script, Path, Path);
  return 0;
}
