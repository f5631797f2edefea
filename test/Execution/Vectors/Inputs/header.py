"""Reads preprocessed wasm_simd128.h, and prints C that calls its functions.

The one argument is a regular expression for the attributes of those to call. The
program prints what each yields for a few inputs.
"""

import re
import sys

FUNCTION = re.compile(
    r"static __inline__ (\w+) (__attribute__\(.*?\)\))\s*(wasm_\w+)\(([^)]*)\)", re.S
)

print("""#include <stdio.h>
#include <wasm_simd128.h>
static const float Reals[] = {1.5f, -2.5f, 3e9f, 0.f, -0.f, 7.f, -100.25f, 2.f};
static const unsigned Bits[] = {0x807f01ff, 0x3c004000, 0x00050003, 0xc2003800,
                                0x807f0102, 0x44008000, 0x00050003, 0x40100000};
static const void *volatile Inputs[] = {Reals, Reals + 4, Bits, Bits + 4};
#define IN(I) Inputs[(Round + I) % 4]
__attribute__((noinline)) static void show(const char *Name, v128_t V) {
  printf("%s %llx %llx\\n", Name, ((__u64x2)V)[0], ((__u64x2)V)[1]);
}
int main(void) {
  for (int Round = 0; Round < 4; ++Round) {
    v128_t Stored = {0};""")

for result, attributes, name, params in FUNCTION.findall(sys.stdin.read()):
    takes_constants = re.search(r"const|lane|shuffle", name) and "select" not in name
    if takes_constants or not re.search(sys.argv[1], attributes):
        continue
    arguments = []
    for i, param in enumerate(params.split(",")):
        kind = param.rsplit("__", 1)[0].strip()
        if kind == "void *":
            arguments.append("&Stored")
        elif kind == "const void *":
            arguments.append(f"IN({i})")
        elif kind == "v128_t":
            arguments.append(f"wasm_v128_load(IN({i}))")
        else:
            arguments.append(f"({kind})((const signed char *)IN({i}))[{i % 13 + 3}]")
    call = f"{name}({', '.join(arguments)})"
    if result == "void":
        call = f"({call}, Stored)"
    elif result != "v128_t":
        call = f"wasm_i64x2_splat({call})"
    print(f'    show("{name}", {call});')

print("  }\n}")
