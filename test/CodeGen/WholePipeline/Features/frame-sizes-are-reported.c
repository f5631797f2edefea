// RUN: %clang -fplugin=%plugin -mllvm -stackvm -O1 -fstack-usage \
// RUN:   -Wframe-larger-than=100 -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: FileCheck %s --check-prefix=USAGE --input-file=%t.su
// RUN: obj2yaml %t.o | grep StackVM

void use(char *);

// CHECK: warning: stack frame size (112) exceeds limit (100) in 'large'
// USAGE: large 112 static
void large(void) {
  char Bytes[110];
  use(Bytes);
}

// USAGE: varying 0 dynamic
void varying(int Size) {
  char Bytes[Size];
  use(Bytes);
}
