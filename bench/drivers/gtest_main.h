// What the drivers for Google Test share: the library, and a run whose report
// is a checksum.

#ifndef STACKVM_BENCH_DRIVERS_GTEST_MAIN_H
#define STACKVM_BENCH_DRIVERS_GTEST_MAIN_H

#include <src/gtest-all.cc> // NOLINT(bugprone-suspicious-include)

#include "driver.h"

/// Replaces the report, which holds times, with a checksum of the results.
class ChecksumListener : public testing::EmptyTestEventListener {
  void OnTestPartResult(const testing::TestPartResult &Result) override {
    mixBytes(Result.summary(), strlen(Result.summary()));
  }

  void OnTestEnd(const testing::TestInfo &Info) override {
    mixBytes(Info.name(), strlen(Info.name()));
    mix(Info.result()->Passed());
  }
};

inline void runTests(int Repeats, int ArgumentCount, char **Arguments) {
  testing::InitGoogleTest(&ArgumentCount, Arguments);
  GTEST_FLAG_SET(repeat, Repeats);
  GTEST_FLAG_SET(stack_trace_depth, 0);
  testing::TestEventListeners &Listeners =
      testing::UnitTest::GetInstance()->listeners();
  delete Listeners.Release(Listeners.default_result_printer());
  Listeners.Append(new ChecksumListener);
  mix(RUN_ALL_TESTS());
  printChecksum();
}

#endif
