/// \file
/// How exceptions show in the graph of blocks.
///
/// A pad is a block that only unwind edges reach. It holds its phis, one catch
/// and a jump. An unwind edge is a successor that no terminator names:
///
///   bb.1: successors: %bb.2, %bb.3, %bb.4
///         %r = CALL @f
///         JUMP %bb.4
///   bb.2 (landing-pad): %p = CATCH &__cpp_exception
///         JUMP %bb.5
///   bb.3 (landing-pad): CATCH_ALL
///         JUMP %bb.6
///
/// A block has an edge to each pad that may receive its exception: at most one
/// for each tag, and one that takes all the rest. What none of them takes goes
/// to the caller. Only the block's last call or throw can unwind, and it then
/// ends with a jump or is that throw. In a block without pads any call can.

#ifndef STACKVM_MACHINE_UNWINDING_H
#define STACKVM_MACHINE_UNWINDING_H

#include "llvm/CodeGen/MachineBasicBlock.h"

namespace llvm::StackVM {

/// The names of the tags, in the order in which `llvm.wasm.throw` numbers them.
inline constexpr const char *TagNames[] = {"__cpp_exception", "__c_longjmp"};
enum class Tag : uint8_t { Cpp, Longjmp };

constexpr StringLiteral TerminateName = "_ZSt9terminatev";
constexpr StringLiteral BeginCatchName = "__cxa_begin_catch";

/// False only if \p Callee is sure to return. `nounwind` is not enough, since
/// such a function may call `longjmp`.
bool mayUnwind(const Function &Callee);

/// Whether \p MI is a throw, or a call from which an exception may come.
bool mayUnwind(const MachineInstr &MI);

/// Whether some instruction of \p MBB may unwind.
bool mayUnwind(const MachineBasicBlock &MBB);

/// The last call or throw of \p MBB, or null. Its unwind edges leave there.
MachineInstr *lastCallOrThrow(MachineBasicBlock &MBB);

/// The instruction with which \p Pad catches.
MachineInstr &catchOf(MachineBasicBlock &Pad);

/// The pads of \p MBB, in the order in which they see an exception.
SmallVector<MachineBasicBlock *, 3> padsOf(const MachineBasicBlock &MBB);

} // namespace llvm::StackVM

#endif
