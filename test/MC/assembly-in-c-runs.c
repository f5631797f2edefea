// RUN: %check %s
// RUN: %clang -O2 -S -emit-llvm %s -o - | %llc -o %t.s
// RUN: llvm-mc -triple=wasm32-wasip1 -mcpu=generic %t.s -o /dev/null

__attribute__((used)) int next(int X) { return X + 1; }

// A private function, a second name, and symbols that only C declares.
__asm__(".Lprivate:\n"
        "  .functype .Lprivate (i32) -> (i32)\n"
        "  local.get 0\n call next\n"
        "  global.get __stack_pointer\n drop\n"
        "  end_function\n"
        ".p2align 4\n"
        ".section .rodata.word,\"\",@\n"
        "word: .ascii \"four\"\n"
        ".size word, 4\n"
        ".set Length, . - word\n"
        ".text\n"
        "first:\n"
        "  .functype first (i32) -> (i32)\n"
        "  local.get 0\n call .Lprivate\n i32.const Length\n i32.add\n"
        "  end_function\n"
        ".globl second\n .set second, first");
int second(int);

__attribute__((naked)) static int add(int A, int B) {
  __asm__("local.get 0\n local.get 1\n i32.add");
}

static int Stored;
__attribute__((naked)) static void store(int *Place) {
  __asm__("nop");
  __asm__("local.get 0\n i32.const 9\n i32.store 0");
}

int main(void) {
  int Five, Six, Sum;
  float NotANumber;
  __asm__(".equ K, 5\n i32.const K\n local.set %0" : "=r"(Five));
  __asm__(".set K, 6\n i32.const K\n local.set %0" : "=r"(Six));
  __asm__("f32.const NaN\n local.set %0" : "=r"(NotANumber));
  __asm__(".section .custom_section.note,\"\",@\n .ascii \"a\"");
  __asm__("i32.const 1\n"
          ".section .custom_section.note,\"\",@\n .ascii \"b\"\n .text\n"
          "i32.const 2\n .int8 0x6a\n local.set %0"
          : "=r"(Sum));
  store(&Stored);
  return !(Five == 5 && Six == 6 && Sum == 3 && __builtin_isnan(NotANumber) &&
           second(10) == 15 && add(3, 4) == 7 && Stored == 9);
}
