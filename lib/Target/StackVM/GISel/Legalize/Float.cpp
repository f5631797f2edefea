/// \file
/// The rules for floating point. The machine has s32 and s64, and the libraries
/// have fp128, the conversions of `half`, and libm. stackvm-legalize-scalars
/// has rewritten all else.

#include "GISel/Legalize/LegalizerInfo.h"
#include "llvm/IR/IntrinsicsWebAssembly.h"
#include <cmath>

using namespace llvm;
using namespace llvm::LegalityPredicates;
using namespace llvm::StackVM;

static bool legalizeWideConstant(LegalizerHelper &Helper, MachineInstr &MI) {
  Helper.MIRBuilder.buildConstant(
      MI.getOperand(0),
      MI.getOperand(1).getFPImm()->getValueAPF().bitcastToAPInt());
  return replaced(MI);
}

/// Out of range the result is poison, but the machine's only conversion traps,
/// so such an operand is replaced first.
static bool legalizeTrappingConversion(LegalizerHelper &Helper,
                                       MachineInstr &MI) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  auto [Result, IntType, Value, FloatType] = MI.getFirst2RegLLTs();
  bool IsSigned = MI.getOpcode() == G_FPTOSI;
  double Limit = std::ldexp(
      1.0, static_cast<int>(IntType.getScalarSizeInBits()) - IsSigned);
  // What lies just below the least integer rounds to it.
  auto Least = B.buildFConstant(FloatType, IsSigned ? -Limit : 0.0);
  auto Above = B.buildFCmp(CmpInst::FCMP_OGT, S32, Value, Least);
  auto Below = B.buildFCmp(CmpInst::FCMP_OLT, S32, Value,
                           B.buildFConstant(FloatType, Limit));
  auto Safe =
      B.buildSelect(FloatType, B.buildAnd(S32, Above, Below), Value, Least);
  B.buildIntrinsic(IsSigned ? Intrinsic::wasm_trunc_signed
                            : Intrinsic::wasm_trunc_unsigned,
                   ArrayRef(Result))
      .addUse(Safe.getReg(0));
  return replaced(MI);
}

static bool legalizeFrexp(LegalizerHelper &Helper, MachineInstr &MI) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  auto [Fraction, Exponent, Value] = MI.getFirst3Regs();
  LLT T = B.getMRI()->getType(Value);
  const char *Name = T == S32 ? "frexpf" : T == S64 ? "frexp" : "frexpl";
  Type *Float =
      Type::getFloatingPointTy(B.getContext(), getFltSemanticForLLT(T));
  MachinePointerInfo Where;
  Register Slot =
      Helper.createStackTemporary(S32.getSizeInBytes(), Align(4), Where)
          .getReg(0);
  if (!buildLibcall(B, Name, {Fraction, Float, 0},
                    {{Value, Float, 0},
                     {Slot, PointerType::getUnqual(B.getContext()), 1}}))
    return false;
  B.buildLoad(Exponent, Slot, Where, Align(4));
  return replaced(MI);
}

/// The C library has this, but LLVM's list for WebAssembly leaves it out.
static bool legalizeWideExp10(LegalizerHelper &Helper, MachineInstr &MI) {
  auto [Result, Value] = MI.getFirst2Regs();
  Type *Float = Type::getFP128Ty(Helper.MIRBuilder.getContext());
  return buildLibcall(Helper.MIRBuilder, "exp10l", {Result, Float, 0},
                      {{Value, Float, 0}}) &&
         replaced(MI);
}

/// Whether the type \p Index is one that libm has.
static LegalityPredicate isLibmType(unsigned Index) {
  return typeInSet(Index, {S32, S64, S128});
}

void StackVMLegalizerInfo::addFloatRules() {
  rules(G_FCONSTANT, legalizeWideConstant)
      .legalFor({S32, S64})
      .customFor({S16, S128});

  for (unsigned Op : {G_FADD, G_FSUB, G_FMUL, G_FDIV, G_FSQRT, G_FCEIL,
                      G_FFLOOR, G_INTRINSIC_TRUNC, G_FRINT, G_FNEARBYINT})
    rules(Op).legalFor({S32, S64}).libcallFor({S128});
  for (unsigned Op : {G_FMINIMUM, G_FMAXIMUM, G_INTRINSIC_ROUNDEVEN})
    rules(Op).legalFor({S32, S64});
  for (unsigned Op : {G_FNEG, G_FABS})
    rules(Op).legalFor({S32, S64}).lower();
  rules(G_FCOPYSIGN).legalFor({{S32, S32}, {S64, S64}}).lower();
  for (unsigned Op : {G_IS_FPCLASS, G_FMAD})
    rules(Op).lower();

  rules(G_FEXP10, legalizeWideExp10).customFor({S128});
  for (unsigned Op :
       {G_FREM,   G_FMA,   G_FPOW,  G_FPOWI,   G_FEXP,    G_FEXP2,
        G_FEXP10, G_FLOG,  G_FLOG2, G_FLOG10,  G_FLDEXP,  G_FSIN,
        G_FCOS,   G_FTAN,  G_FASIN, G_FACOS,   G_FATAN,   G_FATAN2,
        G_FSINH,  G_FCOSH, G_FTANH, G_FMINNUM, G_FMAXNUM, G_INTRINSIC_ROUND})
    rules(Op).libcallIf(isLibmType(0));
  rules(G_FFREXP, legalizeFrexp).customIf(isLibmType(0));

  rules(G_FCMP)
      .legalFor({{S32, S32}, {S32, S64}})
      .minScalar(0, S32)
      .libcallIf(typeIs(1, S128));

  rules(G_FPEXT)
      .legalFor({{S64, S32}})
      .libcallFor({{S32, S16}, {S128, S32}, {S128, S64}});
  rules(G_FPTRUNC)
      .legalFor({{S32, S64}})
      .libcallFor({{S16, S32}, {S16, S64}, {S32, S128}, {S64, S128}});

  LegalityPredicate AreWords =
      all(typeInSet(0, {S32, S64}), typeInSet(1, {S32, S64}));
  LegalityPredicate AreLibmTypes = all(isLibmType(0), isLibmType(1));
  for (unsigned Op : {G_SITOFP, G_UITOFP})
    rules(Op)
        .legalIf(AreWords)
        .libcallIf(AreLibmTypes)
        .widenScalarToNextPow2(1, 32);
  for (unsigned Op : {G_FPTOSI, G_FPTOUI}) {
    if (ST.hasNontrappingFPToInt())
      rules(Op).legalIf(AreWords);
    rules(Op, legalizeTrappingConversion)
        .customIf(AreWords)
        .libcallIf(AreLibmTypes)
        .widenScalarToNextPow2(0, 32);
  }
  if (ST.hasNontrappingFPToInt())
    for (unsigned Op : {G_FPTOSI_SAT, G_FPTOUI_SAT})
      rules(Op).legalIf(AreWords);
}
