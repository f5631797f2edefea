/// \file
/// The rules for vectors. There is nothing to widen or split:
/// stackvm-legalize-vectors leaves only 128-bit types, and asks these rules
/// which operations it may keep.

#include "GISel/Legalize/LegalizerInfo.h"

using namespace llvm;
using namespace llvm::LegalityPredicates;
using namespace llvm::StackVM;

/// Whether the type \p Index is a 128-bit vector with lanes in this range.
static LegalityPredicate hasLanes(unsigned Index, unsigned LeastBits = 8,
                                  unsigned MostBits = 64) {
  return [=](const LegalityQuery &Query) {
    LLT T = Query.Types[Index];
    return T.isFixedVector() && T.getSizeInBits() == 128 &&
           T.getScalarSizeInBits() >= LeastBits &&
           T.getScalarSizeInBits() <= MostBits;
  };
}

void StackVMLegalizerInfo::addVectorRules() {
  if (!ST.hasSIMD128())
    return;
  auto Allow = [&](unsigned LeastBits, unsigned MostBits,
                   std::initializer_list<unsigned> Opcodes) {
    for (unsigned Op : Opcodes)
      rules(Op).legalIf(hasLanes(0, LeastBits, MostBits));
  };

  Allow(8, 64, {G_IMPLICIT_DEF, G_PHI, G_FREEZE, G_LOAD, G_STORE});
  Allow(8, 64, {G_SHUFFLE_VECTOR, G_ICMP, G_AND, G_OR, G_XOR});
  Allow(8, 64, {G_ADD, G_SUB, G_ABS});
  Allow(16, 64, {G_MUL});
  Allow(8, 32, {G_SMIN, G_SMAX, G_UMIN, G_UMAX});
  Allow(8, 16, {G_SADDSAT, G_UADDSAT, G_SSUBSAT, G_USUBSAT});
  Allow(8, 8, {G_CTPOP});
  rules(G_BITCAST).legalIf(all(hasLanes(0), hasLanes(1)));
  rules(G_SELECT).legalIf(all(hasLanes(0), typeIs(1, S32)));

  unsigned LeastFloat = ST.hasFP16() ? 16 : 32;
  Allow(LeastFloat, 64,
        {G_FCMP, G_FADD, G_FSUB, G_FMUL, G_FDIV, G_FSQRT, G_FNEG, G_FABS,
         G_FMINIMUM, G_FMAXIMUM, G_FCEIL, G_FFLOOR, G_INTRINSIC_TRUNC,
         G_INTRINSIC_ROUNDEVEN, G_FRINT, G_FNEARBYINT});
  Allow(LeastFloat, 32,
        {G_SITOFP, G_UITOFP, G_FPTOSI, G_FPTOUI, G_FPTOSI_SAT, G_FPTOUI_SAT});
}
