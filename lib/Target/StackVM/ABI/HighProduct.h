/// \file
/// The function that a module's wide multiplications share.

#ifndef STACKVM_ABI_HIGHPRODUCT_H
#define STACKVM_ABI_HIGHPRODUCT_H

namespace llvm::StackVM {

/// Takes two unsigned words, and returns the high word of their product.
constexpr const char *HighProductFunction = "stackvm.high_product";

/// The attribute of the functions that are to call it.
constexpr const char *CallsHighProduct = "stackvm-calls-high-product";

} // namespace llvm::StackVM

#endif
