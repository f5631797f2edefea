/// wasi-libc's `fmaf` needs a rounding mode that WebAssembly lacks, and so
/// rounds some subnormal results twice. StackVM's own expansion is exact.

float fmaf(float X, float Y, float Z) { return __builtin_fmaf(X, Y, Z); }
