#include "MCTargetDesc/MCTargetDesc.h"
#include "MCTargetDesc/Encoding.h"
#include "MCTargetDesc/InstPrinter.h"
#include "MCTargetDesc/TargetStreamer.h"
#include "llvm/MC/MCAsmInfoWasm.h"
#include "llvm/MC/TargetRegistry.h"

#define GET_INSTRINFO_MC_DESC
#include "StackVMGenInstrInfo.inc"
#define GET_REGINFO_MC_DESC
#include "StackVMGenRegisterInfo.inc"
#define GET_SUBTARGETINFO_MC_DESC
#include "StackVMGenSubtargetInfo.inc"

using namespace llvm;
using namespace llvm::StackVM;

namespace {

constexpr MCAsmInfo::AtSpecifier SpecifierNames[] = {
    {SpecFunctionIndex, "FUNCINDEX"},
    {SpecTypeIndex, "TYPEINDEX"},
    {SpecGOT, "GOT"},
    {SpecGOTTLS, "GOT@TLS"},
    {SpecMemoryBase, "MBREL"},
    {SpecTableBase, "TBREL"},
    {SpecTLSBase, "TLSREL"},
};

/// The dialect of assembly that `llvm-mc` reads for WebAssembly.
class StackVMAsmInfo : public MCAsmInfoWasm {
public:
  explicit StackVMAsmInfo(const Triple &TT) {
    CodePointerSize = CalleeSaveStackSlotSize = TT.getArchPointerBitWidth() / 8;
    Data8bitsDirective = "\t.int8\t";
    Data16bitsDirective = "\t.int16\t";
    Data32bitsDirective = "\t.int32\t";
    Data64bitsDirective = "\t.int64\t";
    ZeroDirective = "\t.skip\t";
    AlignmentIsInBytes = COMMDirectiveAlignmentIsInBytes = false;
    LCOMMDirectiveAlignmentType = LCOMM::Log2Alignment;
    SupportsDebugInformation = true;
    initializeAtSpecifiers(SpecifierNames);
  }
};

} // namespace

void StackVM::registerMCLayer(Target &T) {
  using Registry = TargetRegistry;
  Registry::RegisterMCAsmInfo(
      T, [](const auto &, const Triple &TT, const auto &) -> MCAsmInfo * {
        return new StackVMAsmInfo(TT);
      });
  Registry::RegisterMCInstrInfo(T, [] {
    auto *Info = new MCInstrInfo();
    InitStackVMMCInstrInfo(Info);
    return Info;
  });
  Registry::RegisterMCRegInfo(T, [](const Triple &) {
    auto *Info = new MCRegisterInfo();
    InitStackVMMCRegisterInfo(Info, 0);
    return Info;
  });
  Registry::RegisterMCSubtargetInfo(
      T, [](const Triple &TT, StringRef CPU, StringRef Features) {
        CPU = cpuOrDefault(CPU);
        return createStackVMMCSubtargetInfoImpl(TT, CPU, CPU, Features);
      });
  Registry::RegisterMCInstPrinter(
      T,
      [](const Triple &, unsigned, const MCAsmInfo &MAI, const MCInstrInfo &MII,
         const MCRegisterInfo &MRI) -> MCInstPrinter * {
        return new StackVMInstPrinter(MAI, MII, MRI);
      });
  Registry::RegisterMCCodeEmitter(T, createCodeEmitter);
  Registry::RegisterMCAsmBackend(
      T, [](const auto &, const MCSubtargetInfo &STI, const auto &,
            const auto &) { return createAsmBackend(STI.getTargetTriple()); });
  Registry::RegisterAsmTargetStreamer(
      T, [](MCStreamer &S, formatted_raw_ostream &OS, MCInstPrinter *) {
        return createTextStreamer(S, OS);
      });
  Registry::RegisterObjectTargetStreamer(
      T, [](MCStreamer &S, const auto &) { return createBinaryStreamer(S); });
  Registry::RegisterNullTargetStreamer(T, createBinaryStreamer);
}
