#include "Machine/InstrInfo.h"
#include "MCTargetDesc/Encoding.h"
#include "Machine/Locals.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Support/LEB128.h"

#define GET_INSTRINFO_CTOR_DTOR
#include "StackVMGenInstrInfo.inc"

using namespace llvm;
using namespace llvm::StackVM;

ArrayRef<std::pair<unsigned, const char *>>
StackVMInstrInfo::getSerializableDirectMachineOperandTargetFlags() const {
  static constexpr std::pair<unsigned, const char *> Names[] = {
      {SpecGOT, "got-entry"},          {SpecGOTTLS, "got-tls"},
      {SpecMemoryBase, "memory-base"}, {SpecTableBase, "table-base"},
      {SpecTLSBase, "tls-base"},
  };
  return Names;
}

/// The kinds of DW_OP_WASM_location, which debug values hold.
ArrayRef<std::pair<int, const char *>>
StackVMInstrInfo::getSerializableTargetIndices() const {
  static constexpr std::pair<int, const char *> Names[] = {
      {InLocal, "local"}, {OnStack, "operand-stack"}};
  return Names;
}

Effect StackVM::effectOf(const MachineInstr &MI) {
  const MCInstrDesc &Desc = MI.getDesc();
  if (Desc.mayStore() || Desc.hasUnmodeledSideEffects() || Desc.isTerminator())
    return Effect::Write;
  if (Desc.mayLoad()) {
    auto IsOrdered = [](MachineMemOperand *MMO) { return !MMO->isUnordered(); };
    return any_of(MI.memoperands(), IsOrdered) ? Effect::Write : Effect::Read;
  }
  return Encoding(Desc).mayTrap() ? Effect::Read : Effect::Pure;
}

using OpcodePair = std::pair<unsigned, unsigned>;

static std::optional<unsigned> partnerIn(ArrayRef<OpcodePair> Pairs,
                                         unsigned Opcode) {
  for (auto [First, Second] : Pairs)
    if (Opcode == First || Opcode == Second)
      return Opcode == First ? Second : First;
  return std::nullopt;
}

std::optional<unsigned> StackVM::invertedOpcode(unsigned Opcode) {
  // Floats that are unordered fail both `lt` and `ge`.
  static constexpr OpcodePair Inverses[] = {
      {I32_EQ, I32_NE},     {I32_LT_S, I32_GE_S}, {I32_LT_U, I32_GE_U},
      {I32_GT_S, I32_LE_S}, {I32_GT_U, I32_LE_U}, {I64_EQ, I64_NE},
      {I64_LT_S, I64_GE_S}, {I64_LT_U, I64_GE_U}, {I64_GT_S, I64_LE_S},
      {I64_GT_U, I64_LE_U}, {F32_EQ, F32_NE},     {F64_EQ, F64_NE},
  };
  return partnerIn(Inverses, Opcode);
}

unsigned StackVM::swappedOpcode(const MCInstrDesc &Desc) {
  static constexpr OpcodePair Mirrors[] = {
      {I32_LT_S, I32_GT_S}, {I32_LT_U, I32_GT_U}, {I32_LE_S, I32_GE_S},
      {I32_LE_U, I32_GE_U}, {I64_LT_S, I64_GT_S}, {I64_LT_U, I64_GT_U},
      {I64_LE_S, I64_GE_S}, {I64_LE_U, I64_GE_U}, {F32_LT, F32_GT},
      {F32_LE, F32_GE},     {F64_LT, F64_GT},     {F64_LE, F64_GE},
  };
  return partnerIn(Mirrors, Desc.getOpcode()).value_or(Desc.getOpcode());
}

unsigned StackVM::constantSize(const MachineInstr &MI) {
  const MachineOperand &Value = MI.getOperand(1);
  if (Value.isImm())
    return 1 + getSLEB128Size(Value.getImm());
  switch (Encoding(MI.getDesc()).format()) {
  case Format::F32Constant:
    return 1 + sizeof(float);
  case Format::F64Constant:
    return 1 + sizeof(double);
  default:
    return 4; // An address, below 2^20.
  }
}
