#include "Support/Diagnostics.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;

static std::string inFunction(const Function &F, const Twine &Cause) {
  return "in function '" + demangle(F.getName()) + "': " + Cause.str();
}

static void report(const Function &F, const Twine &Cause,
                   DiagnosticSeverity Severity) {
  F.getContext().diagnose(
      DiagnosticInfoGeneric(inFunction(F, Cause), Severity));
}

void StackVM::reportError(const Function &F, const Twine &Cause) {
  report(F, Cause, DS_Error);
}

void StackVM::reportAsmError(const CallBase &Asm, const Twine &Cause) {
  Asm.getContext().diagnose(
      DiagnosticInfoInlineAsm(Asm, inFunction(*Asm.getFunction(), Cause)));
}

void StackVM::reportWarning(const Function &F, const Twine &Cause) {
  report(F, Cause, DS_Warning);
}
