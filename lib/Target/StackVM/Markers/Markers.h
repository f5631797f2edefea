/// \file
/// Making and recognising what Markers.def lists.

#ifndef STACKVM_MARKERS_MARKERS_H
#define STACKVM_MARKERS_MARKERS_H

#include "llvm/IR/Instructions.h"

namespace llvm::StackVM {

enum class Marker : uint8_t {
#define STACKVM_MARKER(Name, Spelling, Writer, LastReader) Name,
#include "Markers/Markers.def"
};

#define STACKVM_ATTRIBUTE(Name, Spelling, Writer, LastReader)                  \
  constexpr StringLiteral Name##Attribute = Spelling;
#include "Markers/Markers.def"

constexpr StringLiteral MarkerPrefix = "llvm.stackvm.";
constexpr StringLiteral AttributePrefix = "stackvm-";

/// The passes that markers do not get past, in the pipeline's order.
enum class MarkerReader : uint8_t {
  IRTranslator,
  InstructionSelect,
  ExpandAsm
};

MarkerReader lastReaderOf(Marker Kind);

std::string nameOf(Marker Kind, const Twine &Suffix = "");
StringRef suffixOf(const GlobalValue &Declaration);

/// The marker that \p Callee declares, if it is one.
std::optional<Marker> markerDeclaredBy(const GlobalValue &Callee);

/// The marker that \p V calls, if it is such a call.
inline std::optional<Marker> markerOf(const Value &V) {
  const auto *Call = dyn_cast<CallBase>(&V);
  const auto *Callee =
      Call ? dyn_cast<Function>(Call->getCalledOperand()) : nullptr;
  return Callee && Callee->isIntrinsic() && !Callee->getIntrinsicID()
             ? markerDeclaredBy(*Callee)
             : std::nullopt;
}

/// The pad, if \p BB ends with the branch for an unwind edge. Control leaves at
/// the call, so no effect and no other call may be put before that branch.
const BasicBlock *padOf(const BasicBlock &BB);

/// The marker that stands for the generic vector instruction \p Opcode.
Function *declareVectorOp(Module &M, unsigned Opcode, FunctionType *Type);

/// The opcode that \p V stands for, if it is a call of such a marker.
std::optional<unsigned> vectorOpOf(const Value *V);

/// The metadata on the declaration of an `asm` statement, unless its template
/// is empty:
///
///   !{!"template", !srcloc, operand $0, operand $1, ...}
///
/// An operand is a constant, or a local: `!{i32 argument, i32 result}`, with -1
/// for what it is not.
constexpr StringLiteral AsmMetadataName = "stackvm.asm";
enum AsmField : uint8_t { AsmTemplate, AsmLocation, AsmFirstOperand };
enum AsmLocalField : uint8_t { AsmArgument, AsmResult };

/// Takes two unsigned words, and returns the high word of their product.
constexpr const char *HighProductFunction = "stackvm.high_product";

/// With no register to keep it in, a `swifterror` is a pointer like any other.
template <typename FunctionOrCall>
void renameSwiftError(FunctionOrCall &Owner) {
  unsigned Index;
  if (!Owner.getAttributes().hasAttrSomewhere(Attribute::SwiftError, &Index))
    return;
  Owner.removeAttributeAtIndex(Index, Attribute::SwiftError);
  Owner.addAttributeAtIndex(
      Index, Attribute::get(Owner.getContext(), SwiftErrorAttribute));
}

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
