/// Reaches a `main` that has kept its name.
///
/// clang renames `main`, and wasi-libc knows only the new name. IR from other
/// front ends and code compiled with -ffreestanding have the old one. If a
/// program has neither, this reference makes that an error of the link.

int plainMain(int Count, char **Arguments) __asm__("main");

[[gnu::weak]] int __main_argc_argv(int Count, char **Arguments) {
  return plainMain(Count, Arguments);
}
