// RUN: %each-build %s %t | FileCheck %s
// CHECK: main: exit status 0

#include "Inputs/expect.h"

#include <utility>

struct Left {
  int L = 1;
  virtual ~Left() = default;
};
struct Right {
  int R = 2;
};
struct Both : Left, Right {};
struct Shared {
  int S = 3;
};
struct Up : virtual Shared {
  int U = 4;
};
struct Down : virtual Shared {
  int D = 5;
};
struct Diamond : Up, Down {};
struct First : Right {};
struct Second : Right {};
struct Ambiguous : First, Second {};
struct Hidden : private Right {};
struct Copied {
  int Copies = 0;
  Copied() = default;
  Copied(const Copied &Other) : Copies(Other.Copies + 1) {}
};
struct CopiedSecond : Left, Copied {};
struct alignas(16) Aligned {
  char Byte;
};
template <int N> struct Numbered {};

/// Throws Value, and returns what Read makes of the handler's variable.
template <typename Handler, typename Thrown, typename Function>
static auto caught(Thrown Value, Function Read) {
  try {
    throw Value;
  } catch (Handler Variable) {
    return Read(Variable);
  }
}

template <typename Handler, typename Thrown> static bool catches(Thrown Value) {
  return throws<Handler>([&] { throw Value; });
}

static void classes() {
  EXPECT(caught<Left &>(Both(), [](auto &E) { return E.L; }) == 1);
  EXPECT(caught<Right &>(Both(), [](auto &E) { return E.R; }) == 2);
  EXPECT(caught<Right>(Both(), [](auto &E) { return E.R; }) == 2);
  EXPECT(caught<Shared &>(Diamond(), [](auto &E) { return E.S; }) == 3);
  EXPECT(caught<Down &>(Diamond(), [](auto &E) { return E.D + E.S; }) == 8);
  EXPECT(caught<Copied>(CopiedSecond(), [](auto &E) { return E.Copies; }) ==
         caught<Copied &>(CopiedSecond(), [](auto &E) { return E.Copies; }) +
             1);
  EXPECT(caught<Aligned &>(Aligned(), [](auto &E) {
           void *volatile Address = &E;
           return (size_t)Address % 16;
         }) == 0);
  EXPECT(!catches<Right &>(Ambiguous()));
  EXPECT(!catches<Right &>(Hidden()));
  EXPECT(!catches<Both &>(Left()));
  EXPECT(catches<int>(1) && !catches<long>(1) && !catches<unsigned>(1));
}

static void pointers() {
  Both B;
  Diamond D;
  int Number = 0;
  auto Same = [](auto Pointer) { return Pointer; };
  EXPECT(caught<Right *>(&B, Same) == &B);
  EXPECT(caught<Right *const &>(&B, Same) == &B);
  EXPECT(caught<const Shared *>(&D, Same) == &D);
  EXPECT(caught<Shared *>((Diamond *)nullptr, Same) == nullptr);
  EXPECT(caught<void *>(&Number, Same) == &Number);
  EXPECT(caught<int *&>(&Number, Same) == &Number);
  EXPECT(caught<const int *const &>(&Number, Same) == &Number);
  EXPECT(caught<int *>(nullptr, Same) == nullptr);
  EXPECT(caught<int Right::*>(&Right::R, Same) == &Right::R);
  EXPECT(caught<int Right::*>(nullptr, Same) == nullptr);
  EXPECT(caught<void (*)()>(&classes, Same) == &classes);
  EXPECT(!catches<int *>((const int *)&Number));
  EXPECT(!catches<void *>(&classes));
}

/// Has enough pads and types for the table's numbers to take several bytes.
template <int... N>
static int manyHandlers(std::integer_sequence<int, N...>, int Wanted) {
  auto Raise = [&] { ((N == Wanted ? throw Numbered<N>() : void()), ...); };
  int Found = -1;
#define TRY(I)                                                                 \
  try {                                                                        \
    if (Found < 0 && Wanted / 2 == (I))                                        \
      Raise();                                                                 \
  } catch (Numbered<2 * (I)>) {                                                \
    Found = 2 * (I);                                                           \
  } catch (Numbered<2 * (I) + 1>) {                                            \
    Found = 2 * (I) + 1;                                                       \
  }
#define TRY4(I) TRY(I) TRY((I) + 1) TRY((I) + 2) TRY((I) + 3)
#define TRY12(I) TRY4(I) TRY4((I) + 4) TRY4((I) + 8)
  TRY12(0) TRY12(12) TRY12(24) return Found;
}

int main() {
  classes();
  pointers();
  for (int I = 0; I < 72; ++I)
    EXPECT(manyHandlers(std::make_integer_sequence<int, 72>(), I) == I);
}
