// RUN: %clang -O1 -g -fPIC -matomics -c -emit-llvm %s -o %t.bc
// RUN: %llc -relocation-model=pic %t.bc -o %t.s
// RUN: FileCheck %s < %t.s
// RUN: llvm-mc -triple=wasm32-wasip1 -mcpu=generic -filetype=obj %t.s -o %t.o

// CHECK-DAG: .globaltype __memory_base, i32, immutable
// CHECK-DAG: .globaltype __tls_base, i32{{$}}
// CHECK: {{^}}next:
static _Thread_local int Own;
static int Shared;

int next(void) { return ++Own + ++Shared; }
