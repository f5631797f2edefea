#include "Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;
using namespace llvm::StackVM;

static void check(std::error_code Failure, StringRef Verb, const Twine &Path) {
  if (Failure)
    fail("cannot " + Verb + " '" + Path + "': " + Failure.message());
}

std::optional<std::string> StackVM::variable(const Twine &Name) {
  const char *Value = std::getenv(Name.str().c_str());
  return Value && *Value ? std::optional<std::string>(Value) : std::nullopt;
}

void StackVM::setVariable(const Twine &Name, const Twine &Value) {
  setenv(Name.str().c_str(), Value.str().c_str(), /*replace=*/1);
}

static std::unique_ptr<MemoryBuffer> mapFile(const Twine &Path) {
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  check(File.getError(), "read", Path);
  return std::move(*File);
}

std::string StackVM::readFile(const Twine &Path) {
  return mapFile(Path)->getBuffer().str();
}

void StackVM::writeFile(const Twine &Path, StringRef Text) {
  check(sys::writeFileWithEncoding(Path.str(), Text), "write", Path);
}

std::string StackVM::realPath(const Twine &Path) {
  SmallString<128> Real;
  check(sys::fs::real_path(Path, Real), "find", Path);
  return Real.str().str();
}

Words StackVM::namesIn(const Twine &Folder) {
  Words Names;
  std::error_code Failure;
  for (sys::fs::directory_iterator Entry(Folder, Failure), End;
       !Failure && Entry != End; Entry.increment(Failure))
    Names.emplace_back(sys::path::filename(Entry->path()));
  check(Failure, "read", Folder);
  sort(Names);
  return Names;
}

void StackVM::makeLink(const Twine &Path, const Twine &Target) {
  check(sys::fs::create_directories(sys::path::parent_path(Path.str())), "make",
        Path);
  check(sys::fs::create_link(Target, Path), "make", Path);
}

bool StackVM::fillOnce(const std::string &Path,
                       function_ref<void(const std::string &Folder)> Fill) {
  if (sys::fs::exists(Path))
    return true;
  if (sys::fs::create_directories(sys::path::parent_path(Path)))
    return false;
  // Children inherit this lock, so it lasts while any of them may still write.
  int Lock = open((Path + ".lock").c_str(), O_WRONLY | O_CREAT, 0666);
  if (Lock < 0)
    return false;
  if (sys::RetryAfterSignal(-1, ::flock, Lock, LOCK_EX) != 0)
    check(errnoAsErrorCode(), "lock", Path);
  if (!sys::fs::exists(Path)) {
    static std::string Unfinished;
    Unfinished = Path + ".unfinished";
    static auto *Remove =
        +[] { std::ignore = sys::fs::remove_directories(Unfinished); };
    Remove(); // A signal may have ended an earlier attempt.
    std::atexit(Remove);
    check(sys::fs::create_directory(Unfinished), "make", Unfinished);
    Fill(Unfinished);
    check(sys::fs::rename(Unfinished, Path), "make", Path);
  }
  close(Lock);
  return true;
}

std::string StackVM::hashOf(StringRef Bytes) {
  return utohexstr(xxh3_64bits(Bytes), /*LowerCase=*/true, 16);
}

std::string StackVM::hashOfFile(const Twine &Path) {
  return hashOf(mapFile(Path)->getBuffer());
}

namespace {

/// A file that needs no folder, and that no other user can read.
struct MemoryFile {
  int Descriptor = memfd_create("answer", MFD_CLOEXEC);
  std::string Path = "/proc/self/fd/" + std::to_string(Descriptor);

  ~MemoryFile() { close(Descriptor); }
};

} // namespace

Answer StackVM::attempt(const Words &Command, ArrayRef<StringRef> Settings) {
  ErrorOr<std::string> Program = sys::findProgramByName(Command.front());
  if (!Program)
    fail("'" + Command.front() + "' is not on the PATH; install Rust");
  SmallVector<StringRef> Environment(Settings);
  for (char **Entry = environ; *Entry; ++Entry)
    if (none_of(Settings, [&](StringRef Setting) {
          return Setting.split('=').first == StringRef(*Entry).split('=').first;
        }))
      Environment.push_back(*Entry);
  MemoryFile Output, Errors;
  std::string Reason;
  int Status = sys::ExecuteAndWait(
      *Program, SmallVector<StringRef>(Command.begin(), Command.end()),
      Environment, {StringRef(), Output.Path, Errors.Path},
      /*SecondsToWait=*/0, /*MemoryLimit=*/0, &Reason);
  return {Status == 0, readFile(Output.Path), readFile(Errors.Path) + Reason};
}

std::string StackVM::ask(const Words &Command, ArrayRef<StringRef> Settings) {
  Answer Given = attempt(Command, Settings);
  if (!Given.HasSucceeded)
    fail("`" + join(Command, " ") + "` failed:\n" +
         StringRef(Given.Errors).rtrim());
  return Given.Output;
}
