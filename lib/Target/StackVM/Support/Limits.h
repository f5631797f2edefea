/// \file
/// The limits that engines share. A module past one of them does not load.

#ifndef STACKVM_SUPPORT_LIMITS_H
#define STACKVM_SUPPORT_LIMITS_H

namespace llvm::StackVM {

constexpr unsigned MaxParams = 1000;
constexpr unsigned MaxResults = 1000;
constexpr unsigned MaxBranchTableSize = 65520;
/// Parameters count as locals.
constexpr unsigned MaxLocals = 50000;
constexpr unsigned MaxBodyBytes = 7654321;

} // namespace llvm::StackVM

#endif
