/// Printing the values that clang hands to a handler.

#include "Report.h"
#include <stdio.h>
#include <string.h>

typedef unsigned __int128 Widest;

static unsigned storedWidth(const struct Type *Type) {
  return 1U << (Type->Shape >> 1);
}

unsigned __stackvm_integer_width(const struct Type *Type) {
  uint32_t Width = storedWidth(Type);
  if (Type->Kind == BitIntType && isSigned(Type))
    memcpy(&Width, Type->Name + strlen(Type->Name) + 1, sizeof Width);
  return Width;
}

/// The bits of a value that takes \p Width of them to store.
static Widest bitsOf(Value Bits, unsigned Width) {
  if (Width <= 8 * sizeof Bits)
    return Bits;
  Widest Loaded = 0;
  memcpy(&Loaded, (const void *)Bits, Width / 8);
  return Loaded;
}

static struct Digits showInteger(const struct Type *Type, Value Bits) {
  unsigned Spare = 8 * sizeof(Widest) - __stackvm_integer_width(Type);
  Widest AtTop = bitsOf(Bits, storedWidth(Type)) << Spare;
  bool IsNegative = isSigned(Type) && (__int128)AtTop < 0;
  Widest Left = (IsNegative ? -AtTop : AtTop) >> Spare;
  struct Digits Backwards = {}, Result;
  char *First = &Backwards.Text[sizeof Backwards.Text - 1];
  do
    *--First = '0' + Left % 10;
  while (Left /= 10);
  if (IsNegative)
    *--First = '-';
  strlcpy(Result.Text, First, sizeof Result.Text);
  return Result;
}

static struct Digits showFloat(const struct Type *Type, Value Bits) {
  union {
    Widest Bits;
    float Single;
    double Double;
    long double Quad;
  } As = {bitsOf(Bits, Type->Shape)};
  struct Digits Result;
  snprintf(Result.Text, sizeof Result.Text, "%Lg",
           Type->Shape == 32   ? As.Single
           : Type->Shape == 64 ? As.Double
                               : As.Quad);
  return Result;
}

struct Digits __stackvm_show_value(const struct Type *Type, Value Bits) {
  if (Type->Kind == FloatType && Type->Shape >= 32)
    return showFloat(Type, Bits);
  if ((Type->Kind == IntegerType || Type->Kind == BitIntType) &&
      storedWidth(Type) <= 8 * sizeof(Widest))
    return showInteger(Type, Bits);
  return (struct Digits){"(a value)"};
}
