// LLVM's assembler refuses an instruction that the CPU lacks.
//
// DEFINE: %{cpu} =
// DEFINE: %{run} = %clang -O2 -mcpu=%{cpu} -c -emit-llvm %s -o - | %llc -o %t.s && \
// DEFINE:   llvm-mc -triple=wasm32 -mcpu=%{cpu} -filetype=obj %t.s -o %t.o && \
// DEFINE:   obj2yaml %t.o | FileCheck %s --check-prefix=%{cpu} --implicit-check-not=Prefix:
// REDEFINE: %{cpu} = mvp
// RUN: %{run}
// RUN: not grep -E 'call_indirect.*table|-> \(.*,' %t.s
// REDEFINE: %{cpu} = lime1
// RUN: %{run}

// mvp:          Prefix: DISALLOWED
// mvp-NEXT:     Name: shared-mem

// lime1:        Prefix: USED
// lime1-NEXT:   Name: bulk-memory-opt
// lime1-NEXT:   Prefix: USED
// lime1-NEXT:   Name: call-indirect-overlong
// lime1-NEXT:   Prefix: USED
// lime1-NEXT:   Name: extended-const
// lime1-NEXT:   Prefix: USED
// lime1-NEXT:   Name: multivalue
// lime1-NEXT:   Prefix: USED
// lime1-NEXT:   Name: mutable-globals
// lime1-NEXT:   Prefix: USED
// lime1-NEXT:   Name: nontrapping-fptoint
// lime1-NEXT:   Prefix: USED
// lime1-NEXT:   Name: sign-ext
// lime1-NEXT:   Prefix: DISALLOWED
// lime1-NEXT:   Name: shared-mem

#include <string.h>

typedef int Lanes __attribute__((vector_size(16)));
typedef struct {
  char Bytes[300];
} Big;

_Thread_local int Own;
_Atomic int Shared;

long long extend(int X, long long Y) {
  return (signed char)X + (short)X + (short)Y * (long long)(int)(Y >> 3);
}
long long convert(float X, double Y) {
  return (int)X + (unsigned)Y + (long long)X + (long long)(unsigned long long)Y;
}
void move(Big *To, const Big *From, size_t Size) {
  To[1] = From[2];
  memmove(To, From, Size);
  memset(To + 3, 1, Size);
}
__int128 wide(__int128 X, __int128 Y) { return X * Y + X; }
Lanes lanes(Lanes X, Lanes Y) { return X * Y; }
int last(int (*Callee)(int)) { return Callee(++Own + ++Shared); }
