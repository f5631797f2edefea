/// \file
/// Chooses the members of a library that may take part in LTO.
///
/// The linker loads all the bitcode that it will ever load before it optimises,
/// and then drops whatever nothing refers to. But the optimiser and the code
/// generator add calls of their own: `printf` becomes `puts`, and a large copy
/// `memcpy`. Each function that can be called so late must still be there, in
/// one of two ways.
///
/// - It is an object, and so is everything that it refers to. The linker loads
///   objects at any time. This suits the functions that depend on little.
/// - It is a companion of the function that leads to it: that one's member asks
///   for it, and it is marked as used. The linker's garbage collection removes
///   it in the end, if no call came.

#include "llvm/LTO/LTO.h"
#include "Members.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace llvm::StackVM;

/// The functions that may be called late and stay objects, besides those that
/// LLVM lists as runtime calls, and libm.
static constexpr StringRef StayObjects[] = {
    // What the optimiser simplifies the string and memory functions to.
    "bcmp", "calloc", "malloc", "memccpy", "memchr", "memcmp", "memcpy",
    "memmove", "mempcpy", "memrchr", "memset", "stpcpy", "stpncpy", "strcat",
    "strchr", "strcmp", "strcpy", "strdup", "strlcat", "strlcpy", "strlen",
    "strncat", "strncmp", "strncpy", "strnlen", "wcslen",
    // What the code generator calls.
    "__atomic_load", "__cxa_atexit", "__stack_chk_fail", "__stack_chk_guard",
    "__wasm_longjmp", "__wasm_setjmp", "environ", "longjmp"};

/// A function, and one that a call of it may lead to.
static constexpr std::pair<StringRef, StringRef> Companions[] = {
    {"printf", "puts"},
    {"printf", "putchar"},
    {"puts", "putchar"},
    {"fprintf", "fputs"},
    {"fputs", "fwrite"},
    {"fwrite", "fputc"},
    {"__gxx_personality_wasm0", "_Unwind_CallPersonality"},
    {"_Unwind_CallPersonality", "__wasm_lpad_context"},
    {"__gxx_personality_wasm0", "__cxa_begin_catch"}};

/// The optimiser turns the functions of libm into one another.
static bool isMathematics(const Module &M) {
  return StringRef(M.getSourceFileName()).contains("/math/");
}

/// Marks \p Name as used, after declaring it as a function if \p M lacks it.
/// The linker takes the type from the definition.
static void markUsed(Module &M, StringRef Name) {
  GlobalValue *Value = M.getNamedValue(Name);
  if (!Value)
    Value = Function::Create(
        FunctionType::get(Type::getVoidTy(M.getContext()), false),
        GlobalValue::ExternalLinkage, Name, M);
  appendToCompilerUsed(M, Value);
}

void StackVM::chooseMembersForLTO(MutableArrayRef<Member> Members,
                                  const Triple &Target) {
  StringMap<SmallVector<Member *, 1>> Definers;
  SmallVector<Member *> Objects;
  for (Member &M : Members) {
    if (!M.IR)
      continue;
    M.JoinsLTO = true;
    // The linker could not read the symbols of assembly in bitcode.
    if (!M.IR->getModuleInlineAsm().empty() || isMathematics(*M.IR))
      Objects.push_back(&M);
    for (const GlobalValue &Value : M.IR->global_values())
      if (!Value.isDeclaration() && !Value.hasLocalLinkage())
        Definers[Value.getName()].push_back(&M);
  }

  auto KeepAsObject = [&](StringRef Name) {
    // The runtime calls of exceptions would bring in most of libc++abi.
    if (!is_contained(make_second_range(Companions), Name) &&
        !Name.starts_with("_Unwind") && Name != "__cxa_end_cleanup")
      append_range(Objects, Definers.lookup(Name));
  };
  for_each(StayObjects, KeepAsObject);
  for_each(lto::LTO::getRuntimeLibcallSymbols(Target), KeepAsObject);
  while (!Objects.empty()) {
    Member &M = *Objects.pop_back_val();
    if (std::exchange(M.JoinsLTO, false))
      for (const GlobalValue &Value : M.IR->global_values())
        if (Value.isDeclaration())
          KeepAsObject(Value.getName());
  }

  for (auto [Cause, Companion] : Companions)
    for (StringRef Name : {Cause, Companion})
      for (Member *M : Definers.lookup(Name))
        markUsed(*M->IR, Companion);
}
