"""Prints C with N structs, each returned by one of two calls, and read soon or at the end."""

import sys

count = int(sys.argv[1])
print("""struct Pair { int low, high; };
static volatile int odd[2] = {0, 1};
__attribute__((noinline)) static struct Pair make(int n) { return (struct Pair){n, odd[1] * 7}; }
__attribute__((noinline)) static struct Pair other(int n) { return (struct Pair){-n, odd[0]}; }
int main(void) {
  int sum = 0;""")
for i in range(count):
    print(f"  struct Pair p{i} = odd[{i % 2}] ? make({i}) : other({i}); sum += p{i}.low;")
for i in range(0, count, 2):
    print(f"  sum += p{i}.high + p{i + 1}.high;")
print(f"  return sum != {sum(i + 7 if i % 2 else -i for i in range(count))};\n}}")
