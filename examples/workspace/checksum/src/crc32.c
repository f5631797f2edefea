#include <stddef.h>
#include <stdint.h>

uint32_t computeCRC32(const uint8_t *Bytes, size_t Count) {
  uint32_t Sum = UINT32_MAX;
  for (size_t I = 0; I < Count; ++I) {
    Sum ^= Bytes[I];
    for (int Bit = 0; Bit < 8; ++Bit)
      Sum = Sum & 1 ? (Sum >> 1) ^ 0xEDB88320 : Sum >> 1;
  }
  return ~Sum;
}
