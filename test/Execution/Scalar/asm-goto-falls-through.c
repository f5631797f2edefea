// An `asm goto` whose template names no label runs, and falls through.
// RUN: %check %s

int main(void) {
  int Value = 20;
  __asm__ goto("local.get %0\n local.get %1\n i32.add\n local.set %0 # $2"
               : "+r"(Value)
               : "r"(22)
               :
               : Elsewhere);
  return Value != 42;
Elsewhere:
  return 1;
}
