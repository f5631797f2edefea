/// \file
/// Makes the code of a linked module smaller, without changing an instruction.
///
/// - Numbers that were padded for the linker get their shortest form.
/// - Of functions that are equal, one is kept.
/// - The functions that are called most get the indices that are shortest.
///
/// The address of a function is its slot in the table. No slot is removed, so
/// addresses stay distinct although two slots may hold the same function. Only
/// the host could notice that, by comparing the functions themselves. So those
/// that can reach it, through an export, a `ref.func` or the table, all stay.

#ifndef STACKVM_DRIVER_LINK_SHRINK_H
#define STACKVM_DRIVER_LINK_SHRINK_H

#include "Link/Binary.h"
#include <optional>

namespace llvm::StackVM {

/// Returns the new index of each function. If some code cannot be decoded, it
/// warns, changes nothing and returns nothing.
///
/// Of the custom sections, only `name` is kept true.
std::optional<std::vector<uint32_t>> shrink(LinkedModule &Module);

} // namespace llvm::StackVM

#endif
