"""Drives the toolchain around StackVM, for the tests, the benchmark and the scripts.

paths       where the tools and the build's products are
process     runs and measures a command
flags       reads a file's FLAGS comment, and shares flags out between clang and llc
engine      chooses the Node that can run a program
toolchain   compiles, links and runs
objects     reads facts from an object file
check, round_trip, run   the commands behind %check, %round-trip and scripts/run
"""
