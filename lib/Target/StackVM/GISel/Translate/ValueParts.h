/// \file
/// Moves values between their IR types and the parts that ABI/Signature.h says
/// they travel as. The Legalizer skips target instructions, so the operands of
/// calls and returns must be legal from the start.

#ifndef STACKVM_GISEL_TRANSLATE_VALUEPARTS_H
#define STACKVM_GISEL_TRANSLATE_VALUEPARTS_H

#include "ABI/Signature.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

namespace llvm::StackVM {

/// What a narrow integer's `signext` or `zeroext` promises of its other bits.
enum class Extension : uint8_t { Any, Sign, Zero };

Extension extensionOf(AttributeSet Attributes);

/// One legal value of an argument or result.
struct Part {
  Register Reg;
  /// Its alignment when it goes in a buffer.
  Align Alignment;
};

/// Appends the parts of the value of type \p T in \p Regs, one for each leaf.
void splitIntoParts(MachineIRBuilder &B, Type *T, ArrayRef<Register> Regs,
                    Extension Ext, SmallVectorImpl<Part> &Parts);

/// The reverse: defines \p Regs from parts, which it appends and the caller
/// must define earlier in the block.
void joinFromParts(MachineIRBuilder &B, Type *T, ArrayRef<Register> Regs,
                   Extension Ext, SmallVectorImpl<Part> &Parts);

/// The place of each part in a buffer, and then the buffer's size.
SmallVector<uint64_t, 8> layOutBuffer(ArrayRef<Part> Parts,
                                      const MachineRegisterInfo &MRI);

/// The place of each leaf of \p T in memory.
SmallVector<uint64_t, 8> layOutLeaves(Type *T, const DataLayout &DL);

enum class Access : uint8_t { Load, Store };

/// Loads or stores each of \p Regs at its offset from \p Base.
void accessAll(MachineIRBuilder &B, Access Kind, ArrayRef<Register> Regs,
               ArrayRef<uint64_t> Offsets, Register Base, Align BaseAlign);

} // namespace llvm::StackVM

#endif
