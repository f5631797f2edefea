/// \file
/// From the type of an IR function to the type of a WebAssembly function. The
/// caller, the callee and the emitter all ask here, so they agree.

#ifndef STACKVM_ABI_SIGNATURE_H
#define STACKVM_ABI_SIGNATURE_H

#include "Machine/Subtarget.h"
#include "Machine/ValueTypes.h"

namespace llvm::StackVM {

/// How one value that is not an aggregate travels: as Count values of Type.
struct Parts {
  ValType Type;
  unsigned Count;
};

Parts partsOf(Type *Leaf, const StackVMSubtarget &ST);

/// The type of a lane of the machine's vectors that holds just a \p Scalar, or
/// null if there is none.
Type *machineLaneFor(Type *Scalar, const StackVMSubtarget &ST);

/// The type of the v128s in which the vector \p T travels, lane by lane from
/// the lowest. Null if each lane travels by itself.
FixedVectorType *machineVectorFor(Type *T, const StackVMSubtarget &ST);

/// The members of \p T that are not aggregates. The IRTranslator gives each one
/// register.
SmallVector<Type *, 4> leavesOf(Type *T, const DataLayout &DL);

/// Where a function leaves its results if it has several.
enum class ResultPlace : uint8_t { Stack, Memory };

/// The module's ABI decides, unless \p Callee, which may be null, has been
/// given a place of its own.
ResultPlace resultPlaceOf(const Function *Callee, const StackVMSubtarget &ST);
void setResultPlace(Function &F, ResultPlace Place);

/// The same for the functions of compiler-rt and the C library, which keep the
/// standard ABI unless `-stackvm-multivalue-runtime` says that they do not.
ResultPlace libcallResultPlace(const StackVMSubtarget &ST);

/// The parameters are, in this order: the result pointer, the parts of the IR
/// parameters, the overflow pointer, Swift's padding, and the pointer to the
/// variadic arguments.
struct Signature {
  SmallVector<ValType, 8> Params;
  SmallVector<ValType, 2> Results;

  /// Whether the results go to memory that the caller provides.
  bool HasResultPointer = false;
  /// How many parts of the IR parameters are parameters.
  unsigned NumDirectParts = 0;
  /// Whether there are more parts than an engine takes. The rest are in a
  /// buffer, laid out as variadic arguments are.
  bool HasOverflowPointer = false;
  /// Swift code calls through pointers with or without `swiftself` and
  /// `swifterror`, so a function that lacks them gets unused parameters.
  unsigned SwiftPadding = 0;

  Signature(FunctionType *Type, CallingConv::ID Convention,
            AttributeList Attributes, ResultPlace Place, const DataLayout &DL,
            const StackVMSubtarget &ST);
  Signature(const Function &F, const StackVMSubtarget &ST);

  /// Whether the engine sees the same type.
  bool matches(const Signature &Other) const {
    return Params == Other.Params && Results == Other.Results;
  }
};

bool isSupportedConvention(CallingConv::ID Convention);

/// The function that \p Callee is, or is an alias of; otherwise null.
const Function *functionBehind(const Value *Callee);

inline ValType addressValType(const StackVMSubtarget &ST) {
  return ST.byAddressWidth(ValType::I32, ValType::I64);
}

/// The global that holds the top of the stack in linear memory.
constexpr char StackPointerName[] = "__stack_pointer";

} // namespace llvm::StackVM

#endif
