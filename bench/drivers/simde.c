// SIMDe: small kernels written for SSE, AVX2 and NEON, as a port to
// WebAssembly finds them.

#include <simde/arm/neon/add.h>
#include <simde/arm/neon/addv.h>
#include <simde/arm/neon/cnt.h>
#include <simde/arm/neon/dup_n.h>
#include <simde/arm/neon/eor.h>
#include <simde/arm/neon/ext.h>
#include <simde/arm/neon/get_high.h>
#include <simde/arm/neon/get_low.h>
#include <simde/arm/neon/ld1.h>
#include <simde/arm/neon/mull.h>
#include <simde/arm/neon/orr.h>
#include <simde/arm/neon/paddl.h>
#include <simde/arm/neon/reinterpret.h>
#include <simde/arm/neon/shl_n.h>
#include <simde/arm/neon/shr_n.h>
#include <simde/arm/neon/st1.h>
#include <simde/x86/avx2.h>

#include "driver.h"

enum { Rounds = 1000, Size = 1 << 13, Words = Size / 4 };

static uint8_t Left[Size], Right[Size], Out[Size];
static float Reals[Words], Results[Words];

static simde__m128i load(const uint8_t *Bytes) {
  return simde_mm_loadu_si128(Bytes);
}

static void mixVector(simde__m128i V) {
  mix(simde_mm_extract_epi64(V, 0));
  mix(simde_mm_extract_epi64(V, 1));
}

/// Blends two images: unpacking, multiplying, shifting and packing.
static void blend(int Alpha) {
  simde__m128i Zero = simde_mm_setzero_si128();
  simde__m128i A = simde_mm_set1_epi16((int16_t)Alpha);
  simde__m128i B = simde_mm_set1_epi16((int16_t)(256 - Alpha));
  for (int I = 0; I < Size; I += 16) {
    simde__m128i X = load(Left + I), Y = load(Right + I);
    simde__m128i Low = simde_mm_add_epi16(
        simde_mm_mullo_epi16(simde_mm_unpacklo_epi8(X, Zero), A),
        simde_mm_mullo_epi16(simde_mm_unpacklo_epi8(Y, Zero), B));
    simde__m128i High = simde_mm_add_epi16(
        simde_mm_mullo_epi16(simde_mm_unpackhi_epi8(X, Zero), A),
        simde_mm_mullo_epi16(simde_mm_unpackhi_epi8(Y, Zero), B));
    simde__m128i Both = simde_mm_packus_epi16(simde_mm_srli_epi16(Low, 8),
                                              simde_mm_srli_epi16(High, 8));
    simde_mm_storeu_si128(Out + I, simde_mm_avg_epu8(Both, X));
  }
}

/// Correlates two signals: dot products and saturating arithmetic.
static void correlate(void) {
  simde__m128i Sum = simde_mm_setzero_si128(), Peak = Sum;
  for (int I = 0; I < Size; I += 16) {
    simde__m128i X = load(Left + I), Y = load(Out + I);
    Sum = simde_mm_add_epi32(Sum, simde_mm_madd_epi16(X, Y));
    Sum = simde_mm_xor_si128(Sum, simde_mm_mulhi_epi16(X, Y));
    Peak = simde_mm_max_epi16(simde_mm_srai_epi16(Peak, 1),
                              simde_mm_subs_epi16(X, Y));
  }
  mixVector(Sum);
  mixVector(Peak);
}

/// Scans text: table look-ups, comparisons and bit masks, 256 bits at a time.
static void scan(int Wanted) {
  simde__m256i Table = simde_mm256_loadu_si256(Right);
  simde__m256i Nibble = simde_mm256_set1_epi8(15);
  uint32_t Found = 0;
  for (int I = 0; I < Size; I += 32) {
    simde__m256i Text = simde_mm256_loadu_si256(Out + I);
    simde__m256i Class =
        simde_mm256_shuffle_epi8(Table, simde_mm256_and_si256(Text, Nibble));
    simde__m256i Hits = simde_mm256_or_si256(
        simde_mm256_cmpgt_epi8(Class, Text),
        simde_mm256_cmpeq_epi8(Text, simde_mm256_set1_epi8((int8_t)Wanted)));
    Found = Found * 3 + (uint32_t)simde_mm256_movemask_epi8(Hits);
  }
  mix(Found);
}

/// Transforms points: float arithmetic, shuffles, selection and conversion.
static void transform(float Scale) {
  simde__m128 Factor = simde_mm_set1_ps(Scale), Limit = simde_mm_set1_ps(90);
  simde__m128i Sum = simde_mm_setzero_si128();
  for (int I = 0; I < Words; I += 4) {
    simde__m128 P = simde_mm_loadu_ps(Reals + I);
    simde__m128 Q = simde_mm_add_ps(simde_mm_mul_ps(P, Factor),
                                    simde_mm_shuffle_ps(P, P, 0x4e));
    Q = simde_mm_blendv_ps(Q, simde_mm_sqrt_ps(P), simde_mm_cmpgt_ps(Q, Limit));
    simde_mm_storeu_ps(Results + I, simde_mm_min_ps(Q, Limit));
    Sum = simde_mm_add_epi32(Sum, simde_mm_cvttps_epi32(Q));
  }
  mixVector(Sum);
}

/// Stirs the input: widening multiplies, rotations, counts and narrowing.
static void stir(void) {
  simde_uint32x4_t Total = simde_vdupq_n_u32(0);
  for (int I = 0; I < Size; I += 16) {
    simde_uint8x16_t X = simde_vld1q_u8(Left + I), Y = simde_vld1q_u8(Out + I);
    simde_uint16x8_t Product =
        simde_vmull_u8(simde_vget_low_u8(X), simde_vget_high_u8(Y));
    Total = simde_vaddq_u32(Total, simde_vpaddlq_u16(Product));
    Total = simde_vorrq_u32(simde_vshlq_n_u32(Total, 7),
                            simde_vshrq_n_u32(Total, 25));
    X = simde_vaddq_u8(simde_vextq_u8(X, Y, 3), simde_vcntq_u8(Y));
    simde_vst1q_u8(Left + I,
                   simde_veorq_u8(X, simde_vreinterpretq_u8_u32(Total)));
  }
  mix(simde_vaddvq_u32(Total));
}

int main(void) {
  for (int I = 0; I < Size; ++I) {
    Left[I] = randomBelow(256);
    Right[I] = randomBelow(256);
  }
  for (int I = 0; I < Words; ++I)
    Reals[I] = (float)randomBelow(1000) / 8;
  for (int Round = 0; Round < Rounds; ++Round) {
    blend(Round % 257);
    correlate();
    scan(Round % 128);
    transform((float)(Round % 16) / 4);
    stir();
  }
  mixBytes(Results, sizeof Results);
  printChecksum();
  return 0;
}
