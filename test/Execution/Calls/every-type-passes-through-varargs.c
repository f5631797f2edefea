// Clang's `va_arg` finds each type where the caller put it, whatever comes
// before and after.
// RUN: %check %s
// RUN: %check %s -mattr=+simd128

#include <stdarg.h>
#include <string.h>

#define VECTOR(Lane, Count) Lane __attribute__((ext_vector_type(Count)))

/// Passes a value twice, with a word before, between and after, and compares
/// the first \p Bits of each.
#define TRY(Name, Bits, ...)                                                   \
  typedef __VA_ARGS__ Name;                                                    \
  __attribute__((noinline)) static int read##Name(const Name *Sent, ...) {     \
    va_list List;                                                              \
    va_start(List, Sent);                                                      \
    int Wrong = va_arg(List, int) != 1;                                        \
    for (int Word = 2; Word != 4; ++Word) {                                    \
      Name Got = va_arg(List, Name);                                           \
      Wrong |= differ(&Got, Sent, Bits) | (va_arg(List, int) != Word);         \
    }                                                                          \
    va_end(List);                                                              \
    return Wrong;                                                              \
  }                                                                            \
  __attribute__((constructor)) static void try##Name(void) {                   \
    Name Value;                                                                \
    memcpy(&Value, Pattern, sizeof Value);                                     \
    Failures += read##Name(&Value, 1, Value, 2, Value, 3);                     \
    ++Trials;                                                                  \
  }

static const char Pattern[] =
    "No two neighbours in this text are alike, so a shift of it shows.";
static int Failures, Trials;

static int differ(const void *Got, const void *Sent, unsigned Bits) {
  const unsigned char *X = Got, *Y = Sent;
  unsigned Last = Bits / 8, Rest = (1U << Bits % 8) - 1;
  return memcmp(X, Y, Last) != 0 || (Rest && ((X[Last] ^ Y[Last]) & Rest));
}

TRY(Byte1, 8, VECTOR(char, 1))
TRY(Byte2, 16, VECTOR(char, 2))
TRY(Byte3, 24, VECTOR(char, 3))
TRY(Byte8, 64, VECTOR(char, 8))
TRY(Byte12, 96, VECTOR(char, 12))
TRY(Byte16, 128, VECTOR(char, 16))
TRY(Short4, 64, VECTOR(short, 4))
TRY(Short16, 256, VECTOR(short, 16))
TRY(Int2, 64, VECTOR(int, 2))
TRY(Int4, 128, VECTOR(int, 4))
TRY(Int6, 192, VECTOR(int, 6))
TRY(Long1, 64, VECTOR(long long, 1))
TRY(Long3, 192, VECTOR(long long, 3))
TRY(Wide1, 128, VECTOR(__int128, 1))
TRY(Float2, 64, VECTOR(float, 2))
TRY(Float3, 96, VECTOR(float, 3))
TRY(Double4, 256, VECTOR(double, 4))
TRY(Bool3, 3, VECTOR(_Bool, 3))
TRY(Bool8, 8, VECTOR(_Bool, 8))
TRY(Bool16, 16, VECTOR(_Bool, 16))
TRY(Bool128, 128, VECTOR(_Bool, 128))
TRY(Bits7, 7, unsigned _BitInt(7))
TRY(Bits40, 40, unsigned _BitInt(40))
TRY(Bits65, 65, unsigned _BitInt(65))
TRY(Bits127, 127, unsigned _BitInt(127))
TRY(Wide, 128, __int128)
TRY(Quad, 128, long double)
TRY(Complex, 128, _Complex double)
TRY(OneByte, 8, struct { char X; })
TRY(OneFloat, 32, struct { float X; })
TRY(OneVector, 64, struct { Short4 X; })
TRY(Several, 96, struct { int X[3]; })

int main(void) { return Failures != 0 || Trials == 0; }
