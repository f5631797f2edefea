/// \file
/// The members of a library while they are bitcode, and the changes that make
/// one set of bitcode serve many variants.

#ifndef STACKVM_LIBRARIES_MEMBERS_H
#define STACKVM_LIBRARIES_MEMBERS_H

#include "llvm/ADT/StringSet.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/MemoryBuffer.h"

namespace llvm::StackVM {

struct Member {
  MemoryBufferRef Original;
  /// Each member has a context of its own, so that threads can share the work.
  std::unique_ptr<LLVMContext> Context;
  /// Null if the member is an object already. Assembly is held as a module's.
  std::unique_ptr<Module> IR;
  /// The member belongs to StackVM's runtime, whose definitions win.
  bool IsOurs = false;
  /// The member stays bitcode, for the linker to optimise with the program.
  bool JoinsLTO = false;
};

/// Makes the runtime's definitions the only ones of their names. The library's
/// own definition of `f` lives on, and the runtime calls it as `__real_f`.
///
/// The order of an archive could not do this: a member that is loaded for one
/// symbol brings all of its others.
void replaceDefinitions(MutableArrayRef<Member> Members);

/// Gives each alias of a function that function's type. musl declares some
/// without a prototype, and an alias that is replaced leaves a declaration.
void retypeAliases(Module &M);

/// Takes away every handler and cleanup, and turns a C++ throw into a trap.
void removeExceptions(Module &M);

/// Gives \p M another triple, and \p Features in place of those that it was
/// compiled with. It keeps `exception-handling` if it needs that.
void retarget(Module &M, const Triple &Target, std::string &Features);

/// Sets Member::JoinsLTO wherever that is safe.
void chooseMembersForLTO(MutableArrayRef<Member> Members, const Triple &Target);

} // namespace llvm::StackVM

#endif
