#ifndef STACKVM_TEST_EXPECT_H
#define STACKVM_TEST_EXPECT_H

#include <stdio.h>
#include <stdlib.h>

#define EXPECT(...)                                                            \
  ((__VA_ARGS__)                                                               \
       ? (void)0                                                               \
       : (printf("line %d: failed: %s\n", __LINE__, #__VA_ARGS__), exit(1)))

#ifdef __cpp_exceptions
/// Tells whether a handler of the type Handler catches what Body throws.
template <typename Handler, typename Function> bool throws(Function Body) {
  try {
    Body();
  } catch (Handler) {
    return true;
  } catch (...) {
    return false;
  }
  return false;
}

/// Counts its instances.
struct Tracked {
  static inline int Live = 0;
  int Value;
  explicit Tracked(int Value = 0) : Value(Value) { ++Live; }
  Tracked(const Tracked &Other) : Value(Other.Value) { ++Live; }
  ~Tracked() { --Live; }
};
#endif

#endif
