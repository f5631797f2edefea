/// \file
/// The MC layer. An MCInst here holds only an instruction's immediates: its
/// other operands are on the machine's stack.

#ifndef STACKVM_MCTARGETDESC_MCTARGETDESC_H
#define STACKVM_MCTARGETDESC_MCTARGETDESC_H

#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include <memory>

#define GET_INSTRINFO_ENUM
#include "StackVMGenInstrInfo.inc"
#define GET_REGINFO_ENUM
#include "StackVMGenRegisterInfo.inc"
#define GET_SUBTARGETINFO_ENUM
#include "StackVMGenSubtargetInfo.inc"

namespace llvm {
class MCAsmBackend;
class MCCodeEmitter;
class MCContext;
class MCObjectTargetWriter;
class MCStreamer;
class Target;
class raw_pwrite_stream;
} // namespace llvm

namespace llvm::StackVM {

MCCodeEmitter *createCodeEmitter(const MCInstrInfo &MII, MCContext &Context);
MCAsmBackend *createAsmBackend(const Triple &TT);
std::unique_ptr<MCObjectTargetWriter> createObjectWriter(const Triple &TT);

/// A streamer that checks the object before it writes it.
std::unique_ptr<MCStreamer> createObjectStreamer(const Target &T,
                                                 MCContext &Context,
                                                 const MCInstrInfo &MII,
                                                 raw_pwrite_stream &Out,
                                                 raw_pwrite_stream *DwoOut);

/// The table that function pointers index.
constexpr StringLiteral FunctionTableName = "__indirect_function_table";

/// The CPU that \p Name stands for: an empty one is the default.
inline StringRef cpuOrDefault(StringRef Name) {
  return Name.empty() ? "generic" : Name;
}

/// Gives \p T this MC layer.
void registerMCLayer(Target &T);

} // namespace llvm::StackVM

#endif
