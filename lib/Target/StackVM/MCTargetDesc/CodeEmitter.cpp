/// \file
/// Encodes instructions in the binary format.

#include "MCTargetDesc/Encoding.h"
#include "MCTargetDesc/MCTargetDesc.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCInst.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/LEB128.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

/// The bytes and fixups of one instruction.
struct Output {
  SmallVectorImpl<char> &Bytes;
  SmallVectorImpl<MCFixup> &Fixups;

  void byte(uint8_t Value) { Bytes.push_back(static_cast<char>(Value)); }

  void number(int64_t Value, FixupKind Kind = FixupUnsigned32,
              unsigned PadTo = 0) {
    uint8_t Buffer[10];
    unsigned Size = 0;
    if (Kind == FixupSigned32)
      Size = encodeSLEB128(static_cast<int32_t>(Value), Buffer, PadTo);
    else if (Kind == FixupSigned64)
      Size = encodeSLEB128(Value, Buffer, PadTo);
    else if (Kind == FixupUnsigned32)
      Size = encodeULEB128(static_cast<uint32_t>(Value), Buffer, PadTo);
    else
      Size = encodeULEB128(Value, Buffer, PadTo);
    for (uint8_t Byte : ArrayRef(Buffer, Size))
      byte(Byte);
  }

  /// Writes a number, or leaves room for the value of a symbol.
  void operand(const MCOperand &Operand, FixupKind Kind = FixupUnsigned32) {
    if (Operand.isImm())
      return number(Operand.getImm(), Kind);
    Fixups.push_back(MCFixup::create(Bytes.size(), Operand.getExpr(), Kind));
    number(0, Kind, paddedSize(Kind));
  }

  void catches(ArrayRef<CatchClause> Clauses) {
    number(static_cast<int64_t>(Clauses.size()));
    for (const CatchClause &Clause : Clauses) {
      byte(Clause.Kind);
      if (Clause.Tag)
        operand(*Clause.Tag);
      number(Clause.Depth);
    }
  }
};

class StackVMCodeEmitter final : public MCCodeEmitter {
public:
  explicit StackVMCodeEmitter(const MCInstrInfo &MII) : MII(MII) {}

  void encodeInstruction(const MCInst &MI, SmallVectorImpl<char> &Bytes,
                         SmallVectorImpl<MCFixup> &Fixups,
                         const MCSubtargetInfo &STI) const override;

private:
  const MCInstrInfo &MII;
};

} // namespace

void StackVMCodeEmitter::encodeInstruction(const MCInst &MI,
                                           SmallVectorImpl<char> &Bytes,
                                           SmallVectorImpl<MCFixup> &Fixups,
                                           const MCSubtargetInfo &STI) const {
  Output Out{Bytes, Fixups};
  Encoding Code(MII.get(MI.getOpcode()));
  if (Code.prefix()) {
    Out.byte(Code.prefix());
    Out.number(Code.opcode());
  } else {
    Out.byte(Code.opcode());
  }

  switch (Code.format()) {
  case Format::NoImmediates:
    break;
  case Format::BranchTable:
    Out.number(static_cast<int64_t>(MI.size()) - 1); // Not the default.
    [[fallthrough]];
  case Format::Indices:
  case Format::IndirectCall:
  case Format::BlockType:
  case Format::TypeIndex:
    for (const MCOperand &Operand : MI)
      Out.operand(Operand);
    break;
  case Format::I32Constant:
    Out.operand(MI.getOperand(0), FixupSigned32);
    break;
  case Format::I64Constant:
    Out.operand(MI.getOperand(0), FixupSigned64);
    break;
  case Format::F32Constant:
    support::endian::write(Bytes, MI.getOperand(0).getSFPImm(),
                           endianness::little);
    break;
  case Format::F64Constant:
    support::endian::write(Bytes, MI.getOperand(0).getDFPImm(),
                           endianness::little);
    break;
  case Format::MemoryAccess:
    Out.operand(MI.getOperand(AccessAlign));
    Out.operand(MI.getOperand(AccessOffset), STI.getTargetTriple().isArch64Bit()
                                                 ? FixupUnsigned64
                                                 : FixupUnsigned32);
    if (MI.size() > AccessLane)
      Out.byte(MI.getOperand(AccessLane).getImm());
    break;
  case Format::Bytes:
    for (const MCOperand &Operand : MI)
      Out.byte(Operand.getImm());
    break;
  case Format::ZeroByte:
    Out.byte(0);
    break;
  case Format::V128Constant:
    for (const MCOperand &Half : MI)
      support::endian::write(Bytes, Half.getImm(), endianness::little);
    break;
  case Format::CatchList:
    Out.operand(MI.getOperand(0));
    Out.catches(catchClauses(MI));
    break;
  }
}

MCCodeEmitter *StackVM::createCodeEmitter(const MCInstrInfo &MII, MCContext &) {
  return new StackVMCodeEmitter(MII);
}
