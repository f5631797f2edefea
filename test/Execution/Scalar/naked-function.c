// The assembly of a naked function leaves the result itself.
// RUN: %check %s

__attribute__((naked)) static int twice(int X) {
  __asm__("local.get 0\nlocal.get 0\ni32.add\nreturn");
}

int main(void) { return twice(21) != 42; }
