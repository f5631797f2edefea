/// \file
/// Finds the functions of a module that behave alike.
///
/// Two functions are equal if their types and their code are, and if the
/// functions that they call are equal in turn. Recursion makes that circular,
/// so the search starts from the most that could be true: it puts functions in
/// one class if only their callees differ. Then it splits a class whenever the
/// n-th call of some members, but not all, goes into a certain class.
///
///   f: call g    g: call f    h: call h    p: call q    q: i32.const 1; drop
///
///   {f g h p} {q}   =>   {f g h} {p} {q}
///
/// This is Hopcroft's way to minimise an automaton. Only the smaller half of a
/// split class must be looked at again, so each call is visited at most a
/// logarithmic number of times, however long the chains of calls are.

#ifndef STACKVM_DRIVER_LINK_EQUALFUNCTIONS_H
#define STACKVM_DRIVER_LINK_EQUALFUNCTIONS_H

#include "Link/Body.h"

namespace llvm::StackVM {

/// A function of a linked module. An imported one has no code.
struct LinkedFunction {
  uint32_t Type = 0;
  Body Decoded;
};

/// Returns a number for each function, which is less than their count, and is
/// the same for those that are equal.
std::vector<uint32_t> classifyFunctions(ArrayRef<LinkedFunction> Functions);

} // namespace llvm::StackVM

#endif
