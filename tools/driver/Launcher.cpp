#include "Launcher.h"
#include "Installation.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Wasm.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace llvm::StackVM;

/// stackvm-toolchain.cmake knows a launcher by these words too.
static constexpr StringRef Opening = "#!/bin/sh\n# A StackVM launcher.";
static constexpr StringRef Magic("\0asm", 4);

std::optional<Launcher> Launcher::split(StringRef Contents) {
  if (!Contents.starts_with(Opening))
    return std::nullopt;
  StringRef Script = Contents.take_front(Contents.find('\0'));
  return Launcher{Script, Contents.drop_front(Script.size())};
}

void Launcher::write(StringRef Path) const {
  unsigned Mode = sys::fs::all_read | sys::fs::all_write;
  if (!Script.empty())
    Mode |= sys::fs::all_exe;
  Expected<sys::fs::TempFile> File =
      sys::fs::TempFile::create(Path + ".tmp%%%%%%", Mode);
  if (!File)
    fail("cannot write '" + Path + "': " + toString(File.takeError()));
  raw_fd_ostream Stream(File->FD, /*shouldClose=*/false);
  Stream << Script << Module;
  Stream.flush();
  Error Failure =
      Stream.has_error()
          ? joinErrors(errorCodeToError(Stream.error()), File->discard())
          : File->keep(Path);
  if (Failure)
    fail("cannot write '" + Path + "': " + toString(std::move(Failure)));
}

bool StackVM::namesPlainModule(StringRef Path) {
  return Path.ends_with_insensitive(".wasm");
}

LauncherRequest::LauncherRequest(Words &Arguments) {
  auto Inputs = find(Arguments, "--");
  auto IsOurs = [this](StringRef Word) {
    if (Word == "--no-launcher")
      Wanted = false;
    else if (Word == "--keep-module")
      KeepsModule = true;
    else if (Word.consume_front("--grant="))
      Grants.emplace_back(Word);
    else
      return false;
    return true;
  };
  Arguments.erase(std::remove_if(Arguments.begin(), Inputs, IsOurs), Inputs);
}

/// Whether \p Contents are a module that exports `_start`. Objects, reactors,
/// shared libraries and components are not.
static bool isCommand(StringRef Contents) {
  DataExtractor Data(Contents, /*IsLittleEndian=*/true, /*AddressSize=*/4);
  DataExtractor::Cursor At(0);
  bool Found = false;
  if (Data.getBytes(At, Magic.size()) == Magic &&
      Data.getU32(At) == wasm::WasmVersion) {
    while (At && Data.getU8(At) != wasm::WASM_SEC_EXPORT)
      Data.skip(At, Data.getULEB128(At));
    Data.getULEB128(At); // The section's size.
    for (uint64_t Left = Data.getULEB128(At); At && Left && !Found; --Left) {
      Found = Data.getBytes(At, Data.getULEB128(At)) == "_start";
      Data.getU8(At);      // The export's kind,
      Data.getULEB128(At); // and its index.
    }
  }
  consumeError(At.takeError());
  return Found;
}

/// The real names of the granted folders, each once and quoted.
static Words quotedFolders(const Words &Grants) {
  Words Folders;
  for (const std::string &Grant : Grants) {
    SmallString<256> Real;
    if (sys::fs::real_path(Grant, Real) || !sys::fs::is_directory(Real))
      fail("--grant=" + Grant + ": no such folder");
    if (std::string Quoted = quoteForShell(Real);
        !is_contained(Folders, Quoted))
      Folders.push_back(Quoted);
  }
  return Folders;
}

static std::string script(const Words &Folders) {
  std::string Text;
  raw_string_ostream Out(Text);
  Out << Opening << " Its module follows the script, and\n"
      << "# `stackvm-objcopy THIS-FILE NAME.wasm` takes it out.\n"
      << "stackvm_run=" << quoteForShell(installedPath("bin/stackvm-run"))
      << '\n'
      << "[ -x \"$stackvm_run\" ] || stackvm_run=stackvm-run\n"
      << "set -- -- \"$0\" \"$@\"\n";
  // The grants are for a build's own tests. An installed copy has lost them.
  if (!Folders.empty())
    Out << "case $(readlink -f -- \"$0\") in " << join(Folders, "/* | ")
        << "/*)\n"
        << "  for stackvm_dir in " << join(Folders, " ") << "; do\n"
        << "    [ ! -d \"$stackvm_dir\" ] || set -- --dir \"$stackvm_dir\" "
           "\"$@\"\n"
        << "  done\n"
        << "esac\n";
  Out << "exec \"$stackvm_run\" \"$@\"\n";
  return Text;
}

/// Runs the tool, and ends this program in the same way unless it succeeds.
static void runToSuccess(const std::string &Tool, Words Arguments) {
  outs().flush();
  // A parent that ignores this signal would leave no status to wait for.
  std::signal(SIGCHLD, SIG_DFL);
  pid_t Child = fork();
  if (Child == 0)
    becomeLLVMTool(Tool, std::move(Arguments));
  int Status = 0;
  if (Child < 0 || sys::RetryAfterSignal(-1, waitpid, Child, &Status, 0) < 0)
    fail("cannot run '" + Tool + "': " + sys::StrError());
  if (WIFSIGNALED(Status))
    std::raise(WTERMSIG(Status));
  if (Status != 0)
    std::exit(WIFEXITED(Status) ? WEXITSTATUS(Status) : EXIT_FAILURE);
}

void LauncherRequest::link(const std::string &Clang, Words Arguments,
                           StringRef Output) const {
  if (!Wanted || namesPlainModule(Output))
    becomeLLVMTool(Clang, std::move(Arguments));
  Words Folders = quotedFolders(Grants);
  // With -### or a -print flag clang writes nothing, and an older file of the
  // output's name is not ours to change.
  sys::fs::file_status Before, After;
  bool Existed = !sys::fs::status(Output, Before);
  runToSuccess(Clang, std::move(Arguments));
  if (sys::fs::status(Output, After, /*follow=*/false) ||
      !sys::fs::is_regular_file(After) ||
      (Existed && Before.getUniqueID() == After.getUniqueID() &&
       Before.getLastModificationTime() == After.getLastModificationTime()))
    std::exit(EXIT_SUCCESS);

  auto File = MemoryBuffer::getFile(Output, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File)
    fail("cannot read '" + Output + "': " + File.getError().message());
  StringRef Module = (*File)->getBuffer();
  if (KeepsModule)
    Launcher{"", Module}.write((Output + ".wasm").str());
  if (isCommand(Module))
    Launcher{script(Folders), Module}.write(Output);
  std::exit(EXIT_SUCCESS);
}
