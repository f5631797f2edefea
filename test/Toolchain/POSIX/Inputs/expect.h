#ifndef STACKVM_TEST_POSIX_EXPECT_H
#define STACKVM_TEST_POSIX_EXPECT_H

#include "../../../Runtime/Inputs/expect.h"
#include <errno.h>

/// Expects a call to return -1, and to leave this error.
#define EXPECT_FAILURE(Error, ...)                                             \
  (errno = 0, EXPECT((__VA_ARGS__) == -1 && errno == (Error)))

#endif
