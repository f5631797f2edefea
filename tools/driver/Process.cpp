#include "Process.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"
#include <cerrno>
#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;
using namespace llvm::StackVM;

StringRef StackVM::programName() { return program_invocation_short_name; }

void StackVM::fail(const Twine &Message) {
  errs() << programName() << ": error: " << Message << '\n';
  std::exit(EXIT_FAILURE);
}

Words StackVM::expandArguments(int Count, char **Arguments) {
  SmallVector<const char *> All(Arguments + 1, Arguments + Count);
  constexpr StringRef WindowsQuoting = "--rsp-quoting=windows";
  BumpPtrAllocator Allocator;
  cl::ExpansionContext Context(Allocator, is_contained(All, WindowsQuoting)
                                              ? cl::TokenizeWindowsCommandLine
                                              : cl::TokenizeGNUCommandLine);
  if (Error Failure = Context.expandResponseFiles(All))
    fail(toString(std::move(Failure)));
  erase(All, WindowsQuoting);
  return {All.begin(), All.end()};
}

std::string StackVM::quoteForShell(StringRef Text) {
  return "'" + join(split(Text, '\''), R"('\'')") + "'";
}

bool StackVM::survivesShell(StringRef Word) {
  return Word.find_first_of(" \t\n\"#$&'()*;<>?[\\]`{|}") == StringRef::npos;
}

void StackVM::become(const std::string &Program, const Words &Command) {
  std::vector<char *> Pointers;
  for (const std::string &Word : Command)
    Pointers.push_back(const_cast<char *>(Word.c_str()));
  Pointers.push_back(nullptr);
  outs().flush();
  execvp(Program.c_str(), Pointers.data());
  std::string Reason = sys::StrError();
  fail("cannot run '" + Program + "': " + Reason);
}

/// Returns the name of a response file that vanishes with the process.
static std::string writeResponseFile(const Words &Arguments) {
  int Descriptor = memfd_create("arguments", 0);
  if (Descriptor < 0)
    fail("cannot make a response file: " + sys::StrError());
  raw_fd_ostream File(Descriptor, /*shouldClose=*/false);
  for (const std::string &Argument : Arguments) {
    sys::printArg(File, Argument, /*Quote=*/true);
    File << '\n';
  }
  return "/proc/self/fd/" + std::to_string(Descriptor);
}

static Words fitToSystem(const std::string &Tool, Words Arguments) {
  if (sys::commandLineFitsWithinSystemLimits(
          Tool, SmallVector<StringRef>(Arguments.begin(), Arguments.end())))
    return Arguments;
  return {"@" + writeResponseFile(Arguments)};
}

void StackVM::becomeLLVMTool(const std::string &Tool, Words Arguments) {
  Arguments = fitToSystem(Tool, std::move(Arguments));
  Arguments.insert(Arguments.begin(), Tool);
  become(Tool, Arguments);
}

int StackVM::runTool(const std::string &Program, const Words &Arguments) {
  SmallVector<StringRef> Command = {Program};
  append_range(Command, Arguments);
  std::string Reason;
  int Status = sys::ExecuteAndWait(Program, Command, /*Env=*/std::nullopt,
                                   /*Redirects=*/{}, /*SecondsToWait=*/0,
                                   /*MemoryLimit=*/0, &Reason);
  // It could not start, or a signal ended it.
  if (Status < 0)
    fail("'" + Program + "' failed: " + Reason);
  return Status;
}

int StackVM::runLLVMTool(const std::string &Tool, Words Arguments) {
  return runTool(Tool, fitToSystem(Tool, std::move(Arguments)));
}
