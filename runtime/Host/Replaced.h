/// Included ahead of wasi-libc's sources when it is built.
///
/// wasi-libc defines these functions in the same objects as many that every
/// program needs. Making them weak lets those of Modes.c take their place. With
/// a libc that was built without this file, its own stay in use.

#ifndef __ASSEMBLER__
#pragma weak open
#pragma weak openat
#pragma weak mkdir
#pragma weak mkdirat
#pragma weak chmod
#pragma weak fchmod
#pragma weak fchmodat
#pragma weak statvfs
#pragma weak fstatvfs
#endif
