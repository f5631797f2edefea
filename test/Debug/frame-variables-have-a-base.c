// RUN: %clang -O0 -g -c -emit-llvm %s -o %t.bc
// RUN: %llc -O0 -filetype=obj %t.bc -o - | llvm-dwarfdump - | FileCheck %s \
// RUN:   --check-prefixes=CHECK,O0
// RUN: %clang -O2 -g -c -emit-llvm %s -o %t.bc
// RUN: %llc -O2 -filetype=obj %t.bc -o - | llvm-dwarfdump - | FileCheck %s

void fill(int *Address);

// The variable is written through a pointer, so it must not be given as 0.
// CHECK: DW_AT_frame_base (DW_OP_WASM_location 0x0 0x{{.}}, DW_OP_stack_value)
// CHECK: DW_AT_name ("filled")
// CHECK: DW_AT_location (DW_OP_fbreg +{{[0-9]+}})
// CHECK-NEXT: DW_AT_name ("Result")
int filled(void) {
  int Result = 0;
  fill(&Result);
  return Result;
}

// One store is all that uses this frame.
// O0: DW_AT_frame_base (DW_OP_WASM_location 0x0 0x{{.}}, DW_OP_stack_value)
// O0: DW_AT_location (DW_OP_fbreg +{{[0-9]+}})
// O0-NEXT: DW_AT_name ("Ignored")
int ignore(__attribute__((unused)) int Ignored) { return 0; }
