#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <stdexcept>

void catchFrom(void Function()) {
  try {
    Function();
  } catch (const std::exception &Error) {
    std::printf("caught %s\n", Error.what());
  }
}

void useStreams(const std::string &Text) {
  int Number = 0;
  std::istringstream(Text) >> Number;
  std::cout << "streamed " << Number << ' ' << 2.5 << std::endl;
  catchFrom([] { std::exit(std::stoi("x")); });
}

void throwOld() { throw std::logic_error("old"); }

static void (*volatile Fail)() = [] { throw std::logic_error("noexcept"); };
static void promiseNotToThrow() noexcept { Fail(); }

void terminateByNoexcept() {
  std::set_terminate([] {
    try {
      throw;
    } catch (const std::exception &Error) {
      std::printf("terminated by %s\n", Error.what());
    }
    std::exit(0);
  });
  promiseNotToThrow();
}
