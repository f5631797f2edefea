/// The handlers for pointers, and for where control may go.

#include "Report.h"

struct Access {
  struct Place Place;
  const struct Type *Type;
  uint8_t AlignmentLog, Kind;
};

/// In the order of clang's TypeCheckKind.
static const char *const KindsOfAccess[] = {"load of",
                                            "store to",
                                            "reference binding to",
                                            "member access within",
                                            "member call on",
                                            "constructor call on",
                                            "downcast of",
                                            "downcast of",
                                            "upcast of",
                                            "cast to a virtual base of",
                                            "_Nonnull binding to",
                                            "dynamic operation on"};
enum { NonnullBinding = 10 };

HANDLER(type_mismatch_v1, (struct Access * At, Value Pointer), (At, Pointer)) {
  const char *What = At->Kind < sizeof KindsOfAccess / sizeof *KindsOfAccess
                         ? KindsOfAccess[At->Kind]
                         : "use of";
  uintptr_t Alignment = (uintptr_t)1 << At->AlignmentLog;
  if (!Pointer)
    __stackvm_report(&At->Place,
                     At->Kind == NonnullBinding ? "nullability-assign" : "null",
                     "%s null pointer, as %s", What, At->Type->Name);
  else if (Pointer % Alignment)
    __stackvm_report(&At->Place, "alignment",
                     "%s misaligned address %#lx; %s needs a multiple of %lu",
                     What, Pointer, At->Type->Name, Alignment);
  else
    __stackvm_report(&At->Place, "object-size",
                     "%s address %#lx, where there is no room for %s", What,
                     Pointer, At->Type->Name);
}

// The descriptions that the next handlers get start with the place.

HANDLER(alignment_assumption,
        (struct Place * At, Value Pointer, Value Alignment, Value Offset),
        (At, Pointer, Alignment, Offset)) {
  __stackvm_report(
      At, "alignment",
      "misaligned address %#lx was assumed to be a multiple of %lu",
      Pointer - Offset, Alignment);
}

HANDLER(pointer_overflow, (struct Place * At, Value Base, Value Result),
        (At, Base, Result)) {
  if (!Base)
    __stackvm_report(At, "pointer-overflow",
                     "offset %lu is applied to a null pointer", Result);
  else
    __stackvm_report(At, "pointer-overflow",
                     "pointer overflow: an offset from %#lx gives %#lx", Base,
                     Result);
}

HANDLER(local_out_of_bounds, (void), ()) {
  __stackvm_report(nullptr, "local-bounds",
                   "access out of bounds of an object");
}

struct Argument {
  struct Place Place, Declaration;
  int Position;
};

static void reportNullArgument(struct Argument *At, const char *Check) {
  __stackvm_report(&At->Place, Check,
                   "null pointer passed as argument %d, which must not be null",
                   At->Position);
}

HANDLER(nonnull_arg, (struct Argument * At), (At)) {
  reportNullArgument(At, "nonnull-attribute");
}
HANDLER(nullability_arg, (struct Argument * At), (At)) {
  reportNullArgument(At, "nullability-arg");
}

static void reportNullResult(struct Place *At, const char *Check) {
  __stackvm_report(
      At, Check,
      "null pointer returned by a function that must not return one");
}

HANDLER(nonnull_return_v1, (struct Place * Declaration, struct Place *At),
        (Declaration, At)) {
  (void)Declaration;
  reportNullResult(At, "returns-nonnull-attribute");
}

HANDLER(nullability_return_v1, (struct Place * Declaration, struct Place *At),
        (Declaration, At)) {
  (void)Declaration;
  reportNullResult(At, "nullability-return");
}

// There is no way on from these two, so they have no twin.

__attribute__((weak)) void
__ubsan_handle_builtin_unreachable(struct Place *At) {
  __stackvm_report(At, "unreachable", "unreachable code is reached");
  __stackvm_end_after_report();
}

__attribute__((weak)) void __ubsan_handle_missing_return(struct Place *At) {
  __stackvm_report(At, "return", "the function ends without returning a value");
  __stackvm_end_after_report();
}

struct Integrity {
  uint8_t Kind;
  struct Place Place;
  const struct Type *Type;
};

HANDLER(cfi_check_fail, (struct Integrity * At, Value Target, Value IsTable),
        (At, Target, IsTable)) {
  (void)Target;
  (void)IsTable;
  __stackvm_report(
      &At->Place, "cfi",
      "control flow integrity: the target of a call or cast is no %s",
      At->Type->Name);
}
