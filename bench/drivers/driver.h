// What every driver needs: repeatable input, and a checksum of its results.
// Both are the same on 32-bit and 64-bit machines.

#ifndef STACKVM_BENCH_DRIVERS_DRIVER_H
#define STACKVM_BENCH_DRIVERS_DRIVER_H

#include <inttypes.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t RandomState = 1;
static uint64_t Checksum = 0xcbf29ce484222325;

// NOLINTBEGIN(modernize-redundant-void-arg): C includes this file too.

/// Returns a number below \p Limit, from a linear congruential generator.
static inline uint32_t randomBelow(uint32_t Limit) {
  RandomState = RandomState * 6364136223846793005 + 1442695040888963407;
  return (uint32_t)(RandomState >> 32) % Limit;
}

/// Adds a value to the checksum. The shift lets high bits reach the low ones.
static inline void mix(uint64_t Value) {
  Checksum = (Checksum ^ Value) * 0x100000001b3;
  Checksum ^= Checksum >> 29;
}

static inline void mixBytes(const void *Bytes, size_t Size) {
  for (size_t I = 0; I < Size; ++I)
    mix(((const unsigned char *)Bytes)[I]);
}

static inline void require(int Condition, const char *What) {
  if (Condition)
    return;
  fprintf(stderr, "failed: %s\n", What);
  exit(1);
}

static inline void printChecksum(void) { printf("%016" PRIx64 "\n", Checksum); }

// NOLINTEND(modernize-redundant-void-arg)

#endif
