/// \file
/// Reads assembly: files, module-level `asm` and inline `asm`.

#ifndef STACKVM_ASMPARSER_ASMPARSER_H
#define STACKVM_ASMPARSER_ASMPARSER_H

namespace llvm {
class Target;
} // namespace llvm

namespace llvm::StackVM {

void registerAsmParser(Target &T);

} // namespace llvm::StackVM

#endif
