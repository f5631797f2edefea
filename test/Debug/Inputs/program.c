// Loops, frames, inlining, narrow and wide values, and a switch.

struct Pair {
  int Low;
  long long High;
};

int observe(const void *Address);

static inline int clamp(int Value, int Limit) {
  int Excess = Value - Limit;
  return Excess > 0 ? Limit : Value;
}

long long walk(const struct Pair *Pairs, int Count, unsigned char Step) {
  struct Pair Best = {0, 0};
  int Escaped = 1;
  for (int I = 0; I < Count; I += Step) {
    const long long *High = &Pairs[I].High;
    _Bool IsOdd = Pairs[I].Low & 1;
    __int128 Wide = (__int128)*High * *High;
    switch (clamp(Pairs[I].Low, 3)) {
    case 0:
      Best = Pairs[I];
      break;
    case 1:
      Escaped += observe(&Escaped);
      break;
    case 2:
      Best.High += (long long)(Wide >> 70);
      break;
    default:
      Best.Low += IsOdd;
    }
  }
  return Best.High + Best.Low + Escaped;
}

double scale(int Length, double Factor) {
  char Buffer[Length];
  double Square = Factor * Factor;
  return observe(Buffer) ? Square : Factor;
}
