#ifndef ROOT_H
#define ROOT_H

#ifdef __cplusplus
extern "C" {
#endif

/// The square root of \p Number, rounded down.
unsigned long squareRoot(unsigned long Number);

#ifdef __cplusplus
}
#endif

#endif
