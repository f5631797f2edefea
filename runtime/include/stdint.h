/* wasi-libc gives the limits of an unsigned wint_t, but clang's is signed. */

#include_next <stdint.h>

#undef WINT_MIN
#undef WINT_MAX
#define WINT_MIN (-__WINT_MAX__ - 1)
#define WINT_MAX __WINT_MAX__
