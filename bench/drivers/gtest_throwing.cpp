// Google Test: assertions about exceptions that hold and that fail, and tests
// that let one escape.

#include "gtest_main.h"

#include <stdexcept>

namespace {

struct Noisy {
  int Depth;
  ~Noisy() { mix(Depth); }
};

struct Refusal : std::runtime_error {
  using runtime_error::runtime_error;
};

void refuse(int Depth) {
  Noisy Local{Depth};
  if (Depth == 0)
    throw Refusal("no");
  refuse(Depth - 1);
}

TEST(Passing, Throws) {
  EXPECT_THROW(refuse(3), Refusal);
  EXPECT_THROW(refuse(0), std::exception);
  // NOLINTNEXTLINE(bugprone-unused-return-value): it throws.
  EXPECT_THROW((void)std::vector<int>().at(1), std::out_of_range);
  EXPECT_ANY_THROW(throw 1);
  ASSERT_NO_THROW(mix(1));
}

TEST(Failing, ThrowsAnotherType) {
  EXPECT_THROW(refuse(2), std::logic_error);
  EXPECT_THROW(throw 1.5, int);
  EXPECT_NO_THROW(refuse(1));
}

TEST(Failing, ThrowsNothing) { EXPECT_THROW(mix(2), Refusal); }
TEST(Failing, LetsAStandardExceptionEscape) { refuse(4); }
TEST(Failing, LetsAnotherEscape) { throw 'x'; }

} // namespace

int main(int ArgumentCount, char **Arguments) {
  runTests(/*Repeats=*/20, ArgumentCount, Arguments);
  return 0;
}
