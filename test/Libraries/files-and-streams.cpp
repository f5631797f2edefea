// RUN: %{both-levels} %s %t -std=c++20
// FLAGS: -std=c++20

#include "../Runtime/Inputs/expect.h"

#include <filesystem>
#include <format>
#include <fstream>
#include <sstream>

namespace fs = std::filesystem;

static void filesAreWrittenAndCopied() {
  fs::create_directories("a/b");
  std::ofstream("a/b/first") << "number " << 42;
  fs::copy_file("a/b/first", "a/second");
  std::string Word;
  int Number = 0;
  std::ifstream("a/second") >> Word >> Number;
  EXPECT(Word == "number" && Number == 42 && fs::file_size("a/second") == 9);
  EXPECT(throws<fs::filesystem_error &>([] { return fs::file_size("none"); }));
  EXPECT(fs::remove_all("a") == 4);
}

static void streamsCatchTheirBuffers() {
  struct Failing : std::streambuf {
    int overflow(int) override { throw Tracked(); }
    int underflow() override { throw Tracked(); }
  } Buffer;
  std::iostream Stream(&Buffer);
  Stream << 42;
  EXPECT(Stream.bad() && Tracked::Live == 0);
  Stream.clear();
  Stream.exceptions(std::ios::badbit);
  EXPECT(throws<Tracked &>([&] { return Stream.get(); }));
}

static void longDoublesArePrintedAndRead() {
  char Text[48];
  long double Value = 0;
  EXPECT(snprintf(Text, sizeof Text, "%.25Lf", 1 / 3.0L) == 27);
  EXPECT(std::string(Text) == "0.3333333333333333333333333");
  std::istringstream("2.5") >> Value;
  EXPECT(Value == 2.5L && std::format("{:.2f}", Value) == "2.50");
}

int main() {
  filesAreWrittenAndCopied();
  streamsCatchTheirBuffers();
  longDoublesArePrintedAndRead();
}
