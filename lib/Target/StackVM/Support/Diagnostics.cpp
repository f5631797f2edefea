#include "Support/Diagnostics.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

static std::string inSymbol(const GlobalValue &Symbol, const Twine &Cause) {
  return (Symbol.getValueType()->isFunctionTy() ? "in function '"
                                                : "in variable '") +
         demangle(Symbol.getName()) + "': " + Cause.str();
}

static void report(const GlobalValue &Symbol, const Twine &Cause,
                   DiagnosticSeverity Severity) {
  Symbol.getContext().diagnose(
      DiagnosticInfoGeneric(inSymbol(Symbol, Cause), Severity));
}

void StackVM::reportError(const GlobalValue &Symbol, const Twine &Cause) {
  report(Symbol, Cause, DS_Error);
}

void StackVM::reportAsmError(const CallBase &Asm, const Twine &Cause) {
  Asm.getContext().diagnose(
      DiagnosticInfoInlineAsm(Asm, inSymbol(*Asm.getFunction(), Cause)));
}

void StackVM::reportWarning(const Function &F, const Twine &Cause) {
  report(F, Cause, DS_Warning);
}

std::string StackVM::needsFeature(const Twine &What, StringRef Feature) {
  return (What + " needs the " + Feature + " feature; add -mattr=+" + Feature)
      .str();
}

void StackVM::refuseBody(Function &F, const Twine &Cause) {
  reportError(F, Cause);
  F.dropAllReferences();
  IRBuilder<>(BasicBlock::Create(F.getContext(), "", &F)).CreateUnreachable();
}
