// Binaryen keeps DWARF up to date, and for that needs each `if` right after its
// condition. The C library that is linked here has DWARF too.
//
// REQUIRES: wasm-opt
// DEFINE: %{rewrite} = %{wasm-opt} -g -O1 %t.wasm -o %t.opt && %run %t.opt
// RUN: stackvm-cc -g -O0 %s -o %t.wasm && %{rewrite}
// RUN: stackvm-cc -g -O2 %s -o %t.wasm && %{rewrite}
// RUN: stackvm-cc -g -O2 -mmultivalue %s -o %t.wasm && %{rewrite}

#include <stdio.h>
#include <string.h>

static volatile int Calls;

[[gnu::noinline]] static int next(int Value) { return ++Calls % 3 && Value; }
[[gnu::noinline]] static void note(void) { Calls += 10; }

typedef struct {
  int Value, IsValid;
} Answer;

[[gnu::noinline]] static Answer ask(int Value) {
  return (Answer){Value + Calls, Calls & 1};
}

[[gnu::noinline]] int copiesBeforeBranch(int Value) {
  int Left = 2;
  if (next(Value) == 0)
    do
      Left -= next(Left);
    while (next(Value));
  return Left;
}

[[gnu::noinline]] int callsAfterCondition(int Value) {
  int Condition = next(Value);
  note();
  if (Condition)
    note();
  return Calls;
}

[[gnu::noinline]] int testsOneOfTwoResults(int Value) {
  Answer Given = ask(Value);
  if (Given.IsValid)
    note();
  return Given.Value;
}

int main(void) {
  Calls = 2;
  int First = copiesBeforeBranch(1), Second = callsAfterCondition(1);
  int Third = testsOneOfTwoResults(Second);
  char Text[32];
  snprintf(Text, sizeof Text, "%d %d %d", First, Second, Third);
  puts(Text);
  return strcmp(Text, "0 30 60") != 0;
}
