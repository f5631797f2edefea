"""Seeded LLVM IR programs whose result is the same on every correct backend.

Whatever is added here keeps these rules:

- No poison is observed, and nothing has undefined behaviour.
- Every loop and every recursion burns fuel, so each program ends.
- The bits of a NaN, the width of a pointer and padding never reach the checksum.
"""
