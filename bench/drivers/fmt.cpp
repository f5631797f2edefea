// fmt: formats integers up to 128 bits, floats, strings and ranges.

#include <fmt/format.h>
#include <fmt/printf.h>
#include <fmt/ranges.h>

#include <vector>

#include "driver.h"

constexpr int Rounds = 5000;

static void mixText(const std::string &Text) {
  mixBytes(Text.data(), Text.size());
}

static void formatIntegers() {
  int Small = static_cast<int>(randomBelow(2000000)) - 1000000;
  uint64_t Large = Checksum;
  __int128 Huge = static_cast<__int128>(Large) * Small * 1000003;
  mixText(
      fmt::format("{0} {0:+08d} {0:#x} {0:*^24b} {1} {1:#o}", Small, Large));
  mixText(fmt::format("{0} {0:#X} {0:>45}", Huge));
}

static void formatFloats() {
  double Numerator = randomBelow(1000000000);
  double Value = Numerator / (randomBelow(9999) + 1);
  mixText(fmt::format("{0} {0:.3f} {0:e} {0:12.5g} {1}", Value,
                      static_cast<float>(Value)));
  // long double differs between machines, but all of them hold a double
  // exactly.
  mixText(fmt::format("{0:.12f} {0:.20e}", static_cast<long double>(Value)));
  mixText(fmt::sprintf("%10.4f|%-8d|%s", Value, randomBelow(1000), "printf"));
}

static void formatText() {
  std::vector<uint32_t> Values(randomBelow(10));
  for (uint32_t &Value : Values)
    Value = randomBelow(4096);
  mixText(fmt::format("{} {:03x}", Values, fmt::join(Values, ":")));
  mixText(fmt::format("{text:-^{width}} {flag}", fmt::arg("text", "na\u00efve"),
                      fmt::arg("width", randomBelow(30)),
                      fmt::arg("flag", Values.empty())));
}

int main() {
  for (int Round = 0; Round < Rounds; ++Round) {
    formatIntegers();
    formatFloats();
    formatText();
  }
  printChecksum();
  return 0;
}
