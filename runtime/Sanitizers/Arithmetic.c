/// The handlers for numbers: overflow, division, shifts and conversions.

#include "Report.h"
#include <stdlib.h>
#include <string.h>

#define SHOW(Type, Bits) __stackvm_show_value(Type, Bits).Text

struct Typed {
  struct Place Place;
  const struct Type *Type;
};

struct TwiceTyped {
  struct Place Place;
  const struct Type *First, *Second;
};

static const char *signedness(const struct Type *Type) {
  return isSigned(Type) ? "signed" : "unsigned";
}

static const char *overflowCheck(const struct Type *Type) {
  return isSigned(Type) ? "signed-integer-overflow"
                        : "unsigned-integer-overflow";
}

static void reportOverflow(struct Typed *At, Value Left, const char *Operator,
                           Value Right) {
  __stackvm_report(&At->Place, overflowCheck(At->Type),
                   "%s integer overflow: %s %s %s does not fit in %s",
                   signedness(At->Type), SHOW(At->Type, Left), Operator,
                   SHOW(At->Type, Right), At->Type->Name);
}

HANDLER(add_overflow, (struct Typed * At, Value Left, Value Right),
        (At, Left, Right)) {
  reportOverflow(At, Left, "+", Right);
}

HANDLER(sub_overflow, (struct Typed * At, Value Left, Value Right),
        (At, Left, Right)) {
  reportOverflow(At, Left, "-", Right);
}

HANDLER(mul_overflow, (struct Typed * At, Value Left, Value Right),
        (At, Left, Right)) {
  reportOverflow(At, Left, "*", Right);
}

HANDLER(negate_overflow, (struct Typed * At, Value Operand), (At, Operand)) {
  __stackvm_report(&At->Place, overflowCheck(At->Type),
                   "%s integer overflow: the negation of %s does not fit in %s",
                   signedness(At->Type), SHOW(At->Type, Operand),
                   At->Type->Name);
}

HANDLER(divrem_overflow, (struct Typed * At, Value Left, Value Right),
        (At, Left, Right)) {
  if (strcmp(SHOW(At->Type, Right), "-1") == 0)
    reportOverflow(At, Left, "/", Right);
  else
    __stackvm_report(&At->Place,
                     At->Type->Kind == FloatType ? "float-divide-by-zero"
                                                 : "integer-divide-by-zero",
                     "division by zero");
}

HANDLER(shift_out_of_bounds, (struct TwiceTyped * At, Value Left, Value Right),
        (At, Left, Right)) {
  struct Digits Base = __stackvm_show_value(At->First, Left);
  struct Digits Exponent = __stackvm_show_value(At->Second, Right);
  unsigned Width = __stackvm_integer_width(At->First);
  if (Exponent.Text[0] == '-')
    __stackvm_report(&At->Place, "shift-exponent",
                     "shift exponent %s is negative", Exponent.Text);
  else if (strtoul(Exponent.Text, nullptr, 10) >= Width)
    __stackvm_report(&At->Place, "shift-exponent",
                     "shift exponent %s is too large for the %u bits of %s",
                     Exponent.Text, Width, At->First->Name);
  else if (Base.Text[0] == '-')
    __stackvm_report(&At->Place, "shift-base",
                     "left shift of negative value %s", Base.Text);
  else
    __stackvm_report(&At->Place,
                     isSigned(At->First) ? "shift-base" : "unsigned-shift-base",
                     "left shift overflow: %s << %s does not fit in %s",
                     Base.Text, Exponent.Text, At->First->Name);
}

HANDLER(float_cast_overflow, (struct TwiceTyped * At, Value From), (At, From)) {
  __stackvm_report(&At->Place, "float-cast-overflow",
                   "%s is outside the range of %s", SHOW(At->First, From),
                   At->Second->Name);
}

struct Conversion {
  struct Place Place;
  const struct Type *From, *To;
  uint8_t Kind;
  unsigned BitfieldWidth;
};

HANDLER(implicit_conversion, (struct Conversion * At, Value From, Value To),
        (At, From, To)) {
  __stackvm_report(&At->Place, "implicit-conversion",
                   "implicit conversion from %s to %s%s changed %s to %s",
                   At->From->Name, At->BitfieldWidth ? "a bit-field of " : "",
                   At->To->Name, SHOW(At->From, From), SHOW(At->To, To));
}

HANDLER(load_invalid_value, (struct Typed * At, Value Loaded), (At, Loaded)) {
  bool IsBool =
      strstr(At->Type->Name, "'bool'") || strstr(At->Type->Name, "'_Bool'");
  __stackvm_report(&At->Place, IsBool ? "bool" : "enum",
                   "load of %s, which is not a valid value of %s",
                   SHOW(At->Type, Loaded), At->Type->Name);
}

HANDLER(out_of_bounds, (struct TwiceTyped * At, Value Index), (At, Index)) {
  __stackvm_report(&At->Place, "array-bounds", "index %s out of bounds of %s",
                   SHOW(At->Second, Index), At->First->Name);
}

HANDLER(vla_bound_not_positive, (struct Typed * At, Value Bound), (At, Bound)) {
  __stackvm_report(&At->Place, "vla-bound",
                   "variable length array of %s elements",
                   SHOW(At->Type, Bound));
}

struct Builtin {
  struct Place Place;
  enum : uint8_t { TrailingZeros, LeadingZeros, Assumption } Kind;
};

HANDLER(invalid_builtin, (struct Builtin * At), (At)) {
  if (At->Kind == Assumption)
    __stackvm_report(&At->Place, "builtin", "an assumption does not hold");
  else
    __stackvm_report(&At->Place, "builtin", "zero is passed to __builtin_%s",
                     At->Kind == LeadingZeros ? "clz" : "ctz");
}
