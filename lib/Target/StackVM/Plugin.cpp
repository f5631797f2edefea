/// \file
/// What loading libStackVM.so does: it adds the target `stackvm`, and the flag
/// `-stackvm` for clang and wasm-ld, which cannot choose a target by name.

#include "AsmParser/AsmParser.h"
#include "Emit/Emit.h"
#include "StackVMTargetMachine.h"
#include "TargetInfo/TargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Signals.h"

using namespace llvm;
using namespace llvm::StackVM;

static void registerBackend(Target &T) {
  registerMCLayer(T);
  registerAsmPrinter(T);
  registerAsmParser(T);
  RegisterTargetMachine<StackVMTargetMachine> Registration(T);
}

// A tool that failed to load the plugin does not know this flag, and stops.
static cl::opt<bool>
    TakeOver("stackvm",
             cl::desc("Generate all WebAssembly code with StackVM, in place of "
                      "the built-in backend"),
             cl::ValueDisallowed, cl::callback([](const bool &) {
               for (Triple::ArchType Arch : {Triple::wasm32, Triple::wasm64})
                 registerBackend(takeOverBuiltInTarget(Arch));
             }));

// llc leaves by `exit` on some errors, with its output already opened. A file
// that is still registered for removal by then was never finished.
static cl::opt<bool> RemoveUnfinished(
    "stackvm-remove-unfinished-output", cl::Hidden, cl::ValueDisallowed,
    cl::desc("Remove an output that the tool has not finished when it exits"),
    cl::callback([](const bool &) { std::atexit(sys::RunInterruptHandlers); }));

[[gnu::constructor]] static void load() { registerBackend(getTarget()); }
