// Uses a little of each library: streams, exceptions, jumps and wide
// arithmetic.

#include "../../Runtime/Inputs/expect.h"

#include <cerrno>
#include <csetjmp>
#include <iostream>
#include <sstream>
#include <thread>

static std::jmp_buf Buffer;
static volatile __int128 Wide = 7;

int main() {
  EXPECT(throws<std::invalid_argument &>([] { return std::stoi("x"); }));
  if (!setjmp(Buffer))
    std::longjmp(Buffer, 1);
  errno = 0;
  EXPECT(strtol("99999999999999999999", nullptr, 10) && errno == ERANGE);
  std::ostringstream Text;
  auto Write = [&] {
    Text << static_cast<long double>((Wide << 70) / 3 >> 70);
  };
#ifdef _REENTRANT
  std::thread(Write).join();
#else
  Write();
#endif
  std::cout << "everything " << Text.str() << '\n';
}
