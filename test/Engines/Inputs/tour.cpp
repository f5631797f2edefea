// Uses the parts of the libraries that depend on the engine. Its CHECK lines
// hold on every one.

#include <cerrno>
#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>
#include <sys/stat.h>
#include <unistd.h>
#include <vector>

// CHECK: argument déjà 1.50

#ifdef __cpp_exceptions
static std::jmp_buf Back;

static void throwAndJump() {
  struct Guard {
    ~Guard() { std::cout << "unwound, "; }
  };
  // THROWS: unwound, caught vector
  try {
    Guard Held;
    std::cout << std::vector<int>().at(1);
  } catch (const std::out_of_range &Error) {
    std::cout << "caught " << Error.what() << '\n';
  }
  // THROWS-NEXT: jumped
  if (setjmp(Back) == 0)
    std::longjmp(Back, 1);
  std::cout << "jumped\n";
}
#endif

int main(int Count, char **Words) {
  std::printf("argument %s %.2Lf\n", Words[Count - 1], 1.5L);
#ifdef __cpp_exceptions
  throwAndJump();
#endif

  // Paths work as wasi-libc's own do, before a chdir and after it.
  // CHECK: read first in /folder
  std::ofstream("file") << "first";
  if (mkdir("folder", 0777) != 0 || chdir("folder") != 0 || chdir("/") != 0)
    return 1;
  std::string Word;
  std::ifstream("file") >> Word;
  char Here[100];
  if (chdir("folder") != 0)
    return 2;
  std::cout << "read " << Word << " in " << getcwd(Here, sizeof Here) << '\n';

  // CHECK-NEXT: temporary files 1 1
  char Name[] = "dataXXXXXX";
  std::cout << "temporary files " << (mkstemp(Name) >= 0) << ' '
            << (std::tmpfile() != nullptr) << '\n';

  // What only stackvm-run can do fails, and says why.
  // CHECK-NEXT: chmod unsupported 1
  bool Unsupported = chmod(Name, 0600) != 0 && errno == ENOSYS;
  std::cout << "chmod unsupported " << Unsupported << '\n';

  // CHECK-NEXT: clock 1
  std::cout << "clock " << (std::clock() >= 0) << std::endl;
}
