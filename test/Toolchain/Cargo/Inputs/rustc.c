// Stands in for rustc, where there is none. It links LLVM as rustc does,
// answers the questions that cargo-stackvm asks, and prints anything else.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void LLVMInitializeWebAssemblyTargetInfo(void);
// NOLINTNEXTLINE(readability-identifier-naming)
void LLVMParseCommandLineOptions(int Count, const char *const *Options,
                                 const char *Overview);

static const char *valueOf(const char *Name, const char *Default) {
  const char *Value = getenv(Name);
  return Value ? Value : Default;
}

int main(int Count, char **Arguments) {
  if (strcmp(Arguments[1], "-vV") == 0) {
    printf("rustc 1.0\nbinary: rustc\nrelease: 1.0\nLLVM version: %s\n",
           valueOf("LLVM_VERSION", "22.1.0"));
    return 0;
  }
  if (strcmp(Arguments[1], "--print=sysroot") == 0)
    return puts(valueOf("SYSROOT", "")) < 0;
  if (strcmp(Arguments[1], "--print=cfg") == 0)
    return printf("target_family=\"wasm\"\ntarget_os=\"%s\"\n",
                  strstr(Arguments[2], "wasip1") ? "wasi" : "unknown") < 0;
  for (int I = 1; I < Count; ++I) {
    printf("[%s]\n", Arguments[I]);
#ifndef WITHOUT_LLVM
    // LLVM ends the program if it does not know the option.
    if (strcmp(Arguments[I], "-Cllvm-args=-stackvm") == 0) {
      LLVMInitializeWebAssemblyTargetInfo();
      LLVMParseCommandLineOptions(2, (const char *[]){"rustc", "-stackvm"}, "");
    }
#endif
  }
  printf("preload: %s, libraries: %s\n", valueOf("LD_PRELOAD", "none"),
         valueOf("LD_LIBRARY_PATH", "none"));
  return 0;
}
