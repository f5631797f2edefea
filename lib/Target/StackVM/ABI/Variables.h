/// \file
/// WebAssembly's globals and tables: those that the linker defines, and those
/// that IR declares as variables in address space 1.

#ifndef STACKVM_ABI_VARIABLES_H
#define STACKVM_ABI_VARIABLES_H

#include "ABI/Signature.h"

namespace llvm::StackVM {

/// Where a position-independent module's data and functions were put.
constexpr char MemoryBaseName[] = "__memory_base";
constexpr char TableBaseName[] = "__table_base";

/// The running thread's block of thread-local storage.
constexpr char TLSBaseName[] = "__tls_base";
constexpr char TLSSizeName[] = "__tls_size";
constexpr char TLSAlignName[] = "__tls_align";

/// A call needs a table, so a `funcref` is put in this one's only slot.
constexpr char FuncRefCallTableName[] = "__funcref_call_table";

struct VariableType {
  /// The type of a global, or of a table's elements.
  ValType Type;
  /// Set for a table, which in IR is an array of references.
  std::optional<uint64_t> Length;
};

/// The type of \p Global, if it is a valid global or table.
std::optional<VariableType> variableTypeOf(const GlobalValue &Global,
                                           const StackVMSubtarget &ST);

inline bool isReference(const Type *T) {
  return T->isPointerTy() && referenceTypeOf(T->getPointerAddressSpace());
}

/// Whether \p T is a reference, or has one as a member or a lane.
bool holdsReference(Type *T, const DataLayout &DL);

constexpr const char *ReferenceInMemoryByABI =
    "a reference cannot be in linear memory, where variadic arguments and "
    "several results go; make it a parameter, or the only result";

} // namespace llvm::StackVM

#endif
