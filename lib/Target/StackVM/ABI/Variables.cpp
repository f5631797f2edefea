#include "ABI/Variables.h"
#include "llvm/IR/GlobalVariable.h"

using namespace llvm;
using namespace llvm::StackVM;

std::optional<VariableType>
StackVM::variableTypeOf(const GlobalValue &Global, const StackVMSubtarget &ST) {
  if (Global.getAddressSpace() != VariableSpace || !isa<GlobalVariable>(Global))
    return std::nullopt;
  Type *T = Global.getValueType();
  if (T->isArrayTy() && isReference(T->getArrayElementType()))
    return VariableType{partsOf(T->getArrayElementType(), ST).Type,
                        T->getArrayNumElements()};
  if (T->isAggregateType() || partsOf(T, ST).Count != 1)
    return std::nullopt;
  return VariableType{partsOf(T, ST).Type, std::nullopt};
}

bool StackVM::holdsReference(Type *T, const DataLayout &DL) {
  while (T->isArrayTy())
    T = T->getArrayElementType();
  return any_of(leavesOf(T, DL),
                [](Type *Leaf) { return isReference(Leaf->getScalarType()); });
}
