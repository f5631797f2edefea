// An empty asm statement leaves its operands as they were, whatever the
// constraint.
// RUN: %check %s
// RUN: %round-trip %s -O2

struct Large {
  int Values[9];
};

static int Global;

static int fallsThrough(int X) {
  __asm__ goto("" : "+r"(X) : : : Elsewhere);
  return X;
Elsewhere:
  return -1;
}

int main(void) {
  signed char Byte = -3;
  long long Word = 1LL << 40;
  double Real = 2.5;
  __int128 Wide = (__int128)7 << 70;
  struct Large Many = {{[8] = 8}};
  int *Pointer = &Global;

  __asm__ volatile("" ::: "memory");
  __asm__("" : "+r"(Byte), "+r"(Word), "+r"(Real), "+r"(Wide), "+r"(Pointer));
  __asm__ volatile("" : "+m"(Many), "+g"(Word), "+rm"(Real));
  __asm__ volatile("" : "+r,m"(Byte), "+m,r"(Many) : : "memory");
  __asm__ volatile("" : : "i"(4), "n"(5), "X"(Real), "m"(Global), "r"(Wide));

  int First, Second, Unset;
  __asm__("" : "=r"(First), "=&r"(Second), "=r"(Unset) : "1"(10), "0"(20));

  return !(Byte == -3 && Word == 1LL << 40 && Real == 2.5 && Wide >> 70 == 7 &&
           Many.Values[8] == 8 && Pointer == &Global && First == 20 &&
           Second == 10 && fallsThrough(6) == 6);
}
