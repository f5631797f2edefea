/// \file
/// The attributes that stand for LLVM's own once IR lowering has changed a call
/// in a way that the verifier would not allow with them.

#ifndef STACKVM_ABI_CALLATTRIBUTES_H
#define STACKVM_ABI_CALLATTRIBUTES_H

#include "llvm/IR/InstrTypes.h"

namespace llvm::StackVM {

/// On a `swifterror` parameter that is now a plain pointer.
constexpr StringLiteral SwiftErrorAttribute = "stackvm-swifterror";

/// On a `musttail` call that now has another type than its caller.
constexpr StringLiteral MustTailAttribute = "stackvm-musttail";

inline bool hasSwiftError(AttributeList Attributes) {
  return any_of(Attributes, [](AttributeSet Set) {
    return Set.hasAttribute(Attribute::SwiftError) ||
           Set.hasAttribute(SwiftErrorAttribute);
  });
}

inline bool mustBeTailCall(const CallBase &Call) {
  return Call.isMustTailCall() ||
         (Call.isTailCall() && Call.hasFnAttr(MustTailAttribute));
}

} // namespace llvm::StackVM

#endif
