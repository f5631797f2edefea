#include "Machine/VectorOps.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::StackVM;

static constexpr StringLiteral Prefix = "llvm.stackvm.";

static constexpr std::pair<unsigned, StringLiteral> Names[] = {
    {G_STACKVM_CONSTANT, "constant"},
    {G_STACKVM_SPLAT, "splat"},
    {G_STACKVM_EXTRACT_LANE, "extract_lane"},
    {G_STACKVM_REPLACE_LANE, "replace_lane"},
    {G_ICMP, "icmp"},
    {G_FCMP, "fcmp"},
    {G_STACKVM_SHL, "shl"},
    {G_STACKVM_SHR_S, "shr_s"},
    {G_STACKVM_SHR_U, "shr_u"},
    {G_STACKVM_EXTEND_LOW_S, "extend_low_s"},
    {G_STACKVM_EXTEND_LOW_U, "extend_low_u"},
    {G_STACKVM_EXTEND_HIGH_S, "extend_high_s"},
    {G_STACKVM_EXTEND_HIGH_U, "extend_high_u"},
    {G_STACKVM_CONVERT_LOW_S, "convert_low_s"},
    {G_STACKVM_CONVERT_LOW_U, "convert_low_u"},
    {G_STACKVM_PROMOTE_LOW, "promote_low"},
    {G_STACKVM_TRUNC_ZERO_S, "trunc_zero_s"},
    {G_STACKVM_TRUNC_ZERO_U, "trunc_zero_u"},
    {G_STACKVM_DEMOTE_ZERO, "demote_zero"},
    {G_STACKVM_PACK, "pack"},
};

Function *StackVM::declareVectorOp(Module &M, unsigned Opcode,
                                   FunctionType *Type) {
  SmallString<96> Name;
  raw_svector_ostream(Name)
      << Prefix
      << find_if(Names, [&](const auto &Row) { return Row.first == Opcode; })
             ->second
      << ' ' << *Type;
  if (Function *Known = M.getFunction(Name))
    return Known;
  Function *F = Function::Create(Type, GlobalValue::ExternalLinkage, Name, M);
  F->setDoesNotAccessMemory();
  F->setDoesNotThrow();
  F->setWillReturn();
  return F;
}

std::optional<unsigned> StackVM::vectorOpOf(const Value *V) {
  const auto *Call = dyn_cast<CallInst>(V);
  const auto *Callee =
      Call ? dyn_cast<Function>(Call->getCalledOperand()) : nullptr;
  if (!Callee || !Callee->isIntrinsic())
    return std::nullopt;
  StringRef Name = Callee->getName().split(' ').first;
  if (Name.consume_front(Prefix))
    for (auto [Opcode, Spelling] : Names)
      if (Name == Spelling)
        return Opcode;
  return std::nullopt;
}
