// Google Test: runs plain, typed and parameterised tests many times. Some fail
// on purpose, so that values are printed and strings compared line by line.

#include "gtest_main.h"

#include <deque>
#include <map>
#include <numeric>

namespace {

std::string randomLines() {
  std::string Text;
  for (int I = 0; I < 30; ++I)
    Text += "line " + std::to_string(randomBelow(4)) + "\n";
  return Text;
}

TEST(Failing, ShowsADiff) {
  std::string Expected = randomLines();
  EXPECT_EQ(Expected, randomLines());
}

TEST(Failing, PrintsContainers) {
  std::map<std::string, std::vector<double>> Left, Right;
  for (int I = 0; I < 12; ++I)
    Left[std::to_string(randomBelow(5))].push_back(I / 8.0);
  EXPECT_EQ(Left, Right);
}

TEST(Failing, ComparesScalars) {
  SCOPED_TRACE("scalars");
  EXPECT_NEAR(randomBelow(100) / 4.0, -1.0, 0.5);
  EXPECT_FLOAT_EQ(1.5F, 2.25F);
  EXPECT_STRCASEEQ("stack\t", "STACK");
}

template <typename T> class Sequence : public testing::Test {};
using Sequences = testing::Types<std::vector<int>, std::deque<int64_t>>;
TYPED_TEST_SUITE(Sequence, Sequences);

TYPED_TEST(Sequence, Sorts) {
  TypeParam Values(200);
  for (auto &Value : Values)
    Value = randomBelow(1000);
  std::sort(Values.begin(), Values.end());
  for (size_t I = 1; I < Values.size(); ++I)
    ASSERT_LE(Values[I - 1], Values[I]);
}

class Divisors : public testing::TestWithParam<std::tuple<int, int>> {};

TEST_P(Divisors, AreCoprime) {
  auto [A, B] = GetParam();
  EXPECT_EQ(std::gcd(A, B), 1) << A << " and " << B;
}

INSTANTIATE_TEST_SUITE_P(Small, Divisors,
                         testing::Combine(testing::Range(1, 20),
                                          testing::Range(1, 20)));

} // namespace

int main(int ArgumentCount, char **Arguments) {
  runTests(/*Repeats=*/40, ArgumentCount, Arguments);
  return 0;
}
