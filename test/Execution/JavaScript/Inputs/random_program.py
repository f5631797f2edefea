"""usage: random_program.py SEED COUNT

Writes a C++ file of COUNT random programs that throw, catch, clean up and jump, and that
print a checksum each. With -DNATIVE it is a program for the host machine.

A function calls only later ones, and each loop and jump takes fuel, so all of them end.
A jump only goes to a frame that is alive. No cleanup is run by it, on either machine.
"""

import random
import sys

FUNCTIONS = 5
TYPES = ("int", "long", "double")
PRELUDE = """
#ifdef NATIVE
#include <setjmp.h>
#include <stdio.h>
using Buffer = jmp_buf;
static void print(int Value) { printf("%d\\n", Value); }
#define CHECK int main
#else
using Buffer = long[8];
extern "C" [[gnu::returns_twice]] int setjmp(Buffer);
extern "C" [[noreturn]] void longjmp(Buffer, int);
extern "C" void print(int);
#define CHECK extern "C" int check
#endif
static volatile unsigned Sum, Fuel;
[[gnu::noinline]] static unsigned note(unsigned V) { return (Sum = Sum * 31 + V) >> 7; }
static bool burn() { return Fuel && (Fuel = Fuel - 1, true); }
struct Guard { unsigned V; ~Guard() { note(V); } };
"""


class Writer:
    """Writes the body of one function. `values` and `buffers` are those in scope."""

    def __init__(self, rng: random.Random, callees: list[str]) -> None:
        self.rng = rng
        self.callees = callees
        self.count = 0

    def value(self, values: list[str]) -> str:
        first, second = self.rng.choices(values, k=2)
        return f"({first} * {self.rng.randrange(1, 99)}u + {second})"

    def block(self, values: list[str], buffers: list[str], depth: int) -> str:
        values, buffers = list(values), list(buffers)
        count = self.rng.randint(1, 4)
        return "{\n" + "".join(self.statement(values, buffers, depth) for _ in range(count)) + "}\n"

    def statement(self, values: list[str], buffers: list[str], depth: int) -> str:
        rng, value = self.rng, self.value(values)
        self.count += 1
        name, chance = f"v{self.count}", f"note({value}) % 3 == 0"
        kinds = ["note", "guard", "throw", "jump", *["call"] * 3 * bool(self.callees)]
        kind = rng.choice(kinds + ["if", "loop", "try", "try", "setjmp", "setjmp"] * (depth < 3))
        if kind in ("note", "call"):
            values.append(name)
            if kind == "note":
                return f"unsigned {name} = note({value});\n"
            callee = rng.choice(self.callees)
            return f"unsigned {name} = burn() ? {callee}({value}, {rng.choice(buffers)}) : 1;\n"
        if kind == "guard":
            return f"Guard {name}{{{value}}};\n"
        if kind == "throw":
            return f"if ({chance}) throw {rng.choice(TYPES)}({value} % 100);\n"
        if kind == "jump":
            return f"if ({chance} && burn()) longjmp({rng.choice(buffers)}, {value} % 3);\n"

        def inner() -> str:
            return self.block(values, buffers, depth + 1)

        if kind == "if":
            return f"if ({chance}) {inner()} else {inner()}"
        if kind == "loop":
            return f"do {inner()} while ({chance} && burn());\n"
        if kind == "try":
            text = f"try {inner()}"
            for caught in rng.sample(TYPES, rng.randint(1, 2)):
                text += f"catch ({caught} E) {{ note(E); {inner()} }}\n"
            return text + rng.choice(["", f"catch (...) {{ if ({chance}) throw; }}\n"])
        buffers.append(name)
        cases = f"case 1: {inner()} case 2: note({value});"
        return f"Buffer {name};\nswitch (setjmp({name})) {{ {cases} }}\n"


def main() -> None:
    seed, count = map(int, sys.argv[1:])
    print(PRELUDE)
    for program in range(seed, seed + count):
        rng = random.Random(program)
        names = [f"p{program}f{index}" for index in range(FUNCTIONS)]
        for index in reversed(range(FUNCTIONS)):
            body = Writer(rng, names[index + 1 :]).block(["A"], ["Outer"], 0)
            print(f"static unsigned {names[index]}(unsigned A, Buffer Outer) {{")
            print(f"{body} return note(A); }}")
    print("""[[gnu::noinline]] static void run(unsigned (*Root)(unsigned, Buffer), unsigned A) {
      Buffer Outer;
      Fuel = 50;
      if (setjmp(Outer)) { note(1); return; }
      try { note(Root(A, Outer)); } catch (...) { note(2); }
    }
    CHECK() {""")
    for program in range(seed, seed + count):
        print(
            f"for (unsigned A = 0; A != 20; ++A) run(p{program}f0, A);\nprint(Sum >> 1); Sum = 0;"
        )
    print("return 0; }")


if __name__ == "__main__":
    main()
