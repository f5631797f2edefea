/// \file
/// Has functions whose callers are all known exchange small structs as values.
///
/// Expects IR as the optimiser leaves it. No other object can tell.
///
///   void @f(ptr sret(%R) %out)           {i32, double} @f()
///     store i32 %a, ptr %out        =>     ret {%a, %b}
///     store double %b, ptr %out.8

#ifndef STACKVM_IR_OPTIMIZE_MULTIVALUE_MULTIVALUE_H
#define STACKVM_IR_OPTIMIZE_MULTIVALUE_MULTIVALUE_H

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace llvm::StackVM {

void returnMultipleValues(Module &M, TargetMachine &TM);

} // namespace llvm::StackVM

#endif
