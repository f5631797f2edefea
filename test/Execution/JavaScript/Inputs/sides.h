// A test is compiled twice, as the sides `left` and `right`, perhaps by two
// backends. What it defines in Self, the other side calls as Other.

#ifndef SIDES_H
#define SIDES_H

#ifdef RIGHT
#define Self right
#define Other left
#define CHECK checkRight
#else
#define Self left
#define Other right
#define CHECK checkLeft
#endif

/// Declares something on both sides.
#define ON_BOTH_SIDES(...)                                                     \
  namespace left {                                                             \
  __VA_ARGS__                                                                  \
  }                                                                            \
  namespace right {                                                            \
  __VA_ARGS__                                                                  \
  }

#define EXPECT(Condition)                                                      \
  if (!(Condition))                                                            \
  return __LINE__

using Buffer = long[8];
extern "C" {
[[gnu::returns_twice]] int setjmp(Buffer);
[[noreturn]] void longjmp(Buffer, int);
// NOLINTBEGIN(readability-identifier-naming)
[[gnu::returns_twice]] int _setjmp(Buffer);
[[noreturn]] void _longjmp(Buffer, int);
// NOLINTEND(readability-identifier-naming)
}

#endif
