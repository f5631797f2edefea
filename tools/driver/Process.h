/// \file
/// Reading a command line, and handing over to another program.

#ifndef STACKVM_DRIVER_PROCESS_H
#define STACKVM_DRIVER_PROCESS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Twine.h"
#include <string>
#include <vector>

namespace llvm::StackVM {

using Words = std::vector<std::string>;

/// The name that this program was started by.
StringRef programName();

[[noreturn]] void fail(const Twine &Message);

/// The arguments of `main`, with response files read as clang reads them.
Words expandArguments(int Count, char **Arguments);

/// \p Text as one word of a shell's command.
std::string quoteForShell(StringRef Text);

/// Whether \p Word can be part of $CC. Scripts split that at spaces and Make
/// hands it to a shell, so no quoting would serve both.
bool survivesShell(StringRef Word);

/// Replaces this process, so that signals and the exit status need no relay.
/// \p Command starts with the name that \p Program is to see as its own.
[[noreturn]] void become(const std::string &Program, const Words &Command);

/// The same for a tool of LLVM's, which can take more arguments than the system
/// passes.
[[noreturn]] void becomeLLVMTool(const std::string &Tool, Words Arguments);

/// Runs \p Program to its end, and returns its exit status.
int runTool(const std::string &Program, const Words &Arguments);

/// The same for a tool of LLVM's.
int runLLVMTool(const std::string &Tool, Words Arguments);

} // namespace llvm::StackVM

#endif
