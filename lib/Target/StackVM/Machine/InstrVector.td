// 128-bit vectors.
