/// \file
/// Vectors in CallLowering.
///
/// A function keeps its IR type, so a vector that the machine lacks can still
/// be an argument or a result. Its register is only ever a G_STACKVM_PACK of
/// its parts, which whoever uses the register takes instead.

#ifndef STACKVM_GISEL_TRANSLATE_VECTORPARTS_H
#define STACKVM_GISEL_TRANSLATE_VECTORPARTS_H

#include "GISel/Translate/ValueParts.h"
#include "llvm/CodeGen/GlobalISel/CallLowering.h"

namespace llvm::StackVM {

/// Whether a register of IR type \p Leaf is a G_STACKVM_PACK.
bool isPacked(Type *Leaf, const StackVMSubtarget &ST);

SmallVector<Register, 8> packedParts(Register Vector,
                                     const MachineRegisterInfo &MRI);

/// Defines \p Vector, of type \p Leaf, from parts that the caller must define.
SmallVector<Register, 8> buildPack(MachineIRBuilder &B, Type *Leaf,
                                   Register Vector);

/// Loads or stores a result of type \p T, whose leaves are \p Regs, at \p Base.
void accessResult(MachineIRBuilder &B, Access Kind, Type *T,
                  ArrayRef<Register> Regs, Register Base);

/// Lowers a call of one of the vector markers of Markers/Markers.def. Returns
/// false, having built nothing, for any other call.
bool lowerVectorOp(MachineIRBuilder &B, CallLowering::CallLoweringInfo &Info);

} // namespace llvm::StackVM

#endif
