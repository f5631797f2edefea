#include "Support/Diagnostics.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Function.h"

using namespace llvm;

static void report(const Function &F, const Twine &Cause,
                   DiagnosticSeverity Severity) {
  F.getContext().diagnose(DiagnosticInfoGeneric(
      "in function '" + Twine(demangle(F.getName())) + "': " + Cause,
      Severity));
}

void StackVM::reportError(const Function &F, const Twine &Cause) {
  report(F, Cause, DS_Error);
}

void StackVM::reportWarning(const Function &F, const Twine &Cause) {
  report(F, Cause, DS_Warning);
}
