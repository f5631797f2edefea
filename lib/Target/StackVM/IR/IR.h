/// \file
/// Rewrites what the IRTranslator cannot take, and what the ABI demands.

#ifndef STACKVM_IR_IR_H
#define STACKVM_IR_IR_H

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace llvm::StackVM {

void admitModule(Module &M, TargetMachine &TM);
void unifyFeatures(Module &M, TargetMachine &TM);
void insertHooks(Module &M, TargetMachine &TM);
void expandMemCmp(Module &M, TargetMachine &TM);
void lowerModule(Module &M, TargetMachine &TM);

} // namespace llvm::StackVM

#endif
