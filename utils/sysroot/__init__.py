"""Compiles wasi-libc, libc++ and compiler-rt to bitcode, through their own build systems.

Bitcode depends on clang and the sources alone, so it is kept in a cache that builds may share.
StackVM turns it into code later. docs/using/libraries.md describes the whole.
"""
