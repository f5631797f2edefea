#include "IR/Legalize/Vectors/Context.h"
#include "ABI/Signature.h"
#include "IR/Legalize/Vectors/V128Builder.h"
#include "llvm/CodeGen/LowLevelTypeUtils.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::StackVM;

/// What the IRTranslator makes of the instructions and intrinsics that the
/// machine may have.
static constexpr std::pair<unsigned, unsigned> Instructions[] = {
    {Instruction::Add, G_ADD},       {Instruction::Sub, G_SUB},
    {Instruction::Mul, G_MUL},       {Instruction::And, G_AND},
    {Instruction::Or, G_OR},         {Instruction::Xor, G_XOR},
    {Instruction::FAdd, G_FADD},     {Instruction::FSub, G_FSUB},
    {Instruction::FMul, G_FMUL},     {Instruction::FDiv, G_FDIV},
    {Instruction::FNeg, G_FNEG},     {Instruction::FPToSI, G_FPTOSI},
    {Instruction::FPToUI, G_FPTOUI}, {Instruction::SIToFP, G_SITOFP},
    {Instruction::UIToFP, G_UITOFP},
};
static constexpr std::pair<unsigned, unsigned> Intrinsics[] = {
    {Intrinsic::abs, G_ABS},
    {Intrinsic::smin, G_SMIN},
    {Intrinsic::smax, G_SMAX},
    {Intrinsic::umin, G_UMIN},
    {Intrinsic::umax, G_UMAX},
    {Intrinsic::sadd_sat, G_SADDSAT},
    {Intrinsic::uadd_sat, G_UADDSAT},
    {Intrinsic::ssub_sat, G_SSUBSAT},
    {Intrinsic::usub_sat, G_USUBSAT},
    {Intrinsic::ctpop, G_CTPOP},
    {Intrinsic::fabs, G_FABS},
    {Intrinsic::sqrt, G_FSQRT},
    {Intrinsic::minimum, G_FMINIMUM},
    {Intrinsic::maximum, G_FMAXIMUM},
    {Intrinsic::ceil, G_FCEIL},
    {Intrinsic::floor, G_FFLOOR},
    {Intrinsic::trunc, G_INTRINSIC_TRUNC},
    {Intrinsic::roundeven, G_INTRINSIC_ROUNDEVEN},
    {Intrinsic::rint, G_FRINT},
    {Intrinsic::nearbyint, G_FNEARBYINT},
    {Intrinsic::fptosi_sat, G_FPTOSI_SAT},
    {Intrinsic::fptoui_sat, G_FPTOUI_SAT},
};

FixedVectorType *VectorContext::v128For(Type *T) const {
  if (!ST.hasSIMD128() || !T->isVectorTy() || numLanes(T) == 1)
    return nullptr;
  if (isMask(T))
    return v128Of(Type::getIntNTy(T->getContext(),
                                  128 / std::min(bit_ceil(numLanes(T)), 16U)));
  Type *Lane = machineLaneFor(T->getScalarType(), ST);
  return Lane ? v128Of(Lane) : nullptr;
}

bool VectorContext::hasInstructionFor(const Instruction &I) const {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  auto Table = Call ? ArrayRef(Intrinsics) : ArrayRef(Instructions);
  const auto *Row = find_if(Table, [&](const auto &Row) {
    return Row.first == (Call ? Call->getIntrinsicID() : I.getOpcode());
  });
  FixedVectorType *T = v128For(I.getType());
  if (Row == Table.end() || !T || !v128For(I.getOperand(0)->getType()) ||
      laneBits(&I) != laneBits(I.getOperand(0)))
    return false;
  if (isMask(I.getType()))
    return I.isBitwiseLogicOp();
  LLT Shape = getLLTForType(*T, F.getDataLayout());
  return ST.getLegalizerInfo()->isLegal({Row->second, {Shape, Shape}});
}

Value *VectorContext::scratch(uint64_t Bytes) {
  Type *T = ArrayType::get(Type::getInt8Ty(F.getContext()), Bytes);
  if (!Scratch)
    Scratch = new AllocaInst(T, 0, nullptr, Align(16), "", F.front().begin());
  else if (Scratch->getAllocatedType()->getArrayNumElements() < Bytes)
    Scratch->setAllocatedType(T);
  Spilled = {};
  return Scratch;
}
