/// \file
/// Fills in the fixups whose values are known, and passes on the others.

#include "MCTargetDesc/Encoding.h"
#include "MCTargetDesc/MCTargetDesc.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCObjectWriter.h"
#include "llvm/Support/LEB128.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

class StackVMAsmBackend final : public MCAsmBackend {
public:
  explicit StackVMAsmBackend(Triple TT)
      : MCAsmBackend(endianness::little), TT(std::move(TT)) {}

  MCFixupKindInfo getFixupKindInfo(MCFixupKind Kind) const override {
    if (Kind < FirstTargetFixupKind)
      return MCAsmBackend::getFixupKindInfo(Kind);
    return {"fixup_leb128", 0, static_cast<uint8_t>(paddedSize(Kind) * 8), 0};
  }

  void applyFixup(const MCFragment &Fragment, const MCFixup &Fixup,
                  const MCValue &Target, uint8_t *Data, uint64_t Value,
                  bool IsResolved) override {
    maybeAddReloc(Fragment, Fixup, Target, Value, IsResolved);
    MCFixupKind Kind = Fixup.getKind();
    if (Kind == FixupSigned32 || Kind == FixupSigned64)
      encodeSLEB128(static_cast<int64_t>(Value), Data, paddedSize(Kind));
    else if (Kind >= FirstTargetFixupKind)
      encodeULEB128(Value, Data, paddedSize(Kind));
    else
      for (unsigned I = 0, N = getFixupKindInfo(Kind).TargetSize / 8; I != N;
           ++I)
        Data[I] = Value >> (8 * I);
  }

  bool writeNopData(raw_ostream &OS, uint64_t Count,
                    const MCSubtargetInfo *) const override {
    OS << std::string(Count, '\x01');
    return true;
  }

  std::unique_ptr<MCObjectTargetWriter>
  createObjectTargetWriter() const override {
    return StackVM::createObjectWriter(TT);
  }

private:
  Triple TT;
};

} // namespace

MCAsmBackend *StackVM::createAsmBackend(const Triple &TT) {
  return new StackVMAsmBackend(TT);
}
