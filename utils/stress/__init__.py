"""Runs many programs through StackVM; docs/internals/stress.md is the manual.

generator   writes random IR programs
suites      one file for each source of programs
trial       compiles, links and runs one module
batch       checks many programs as one module, and finds the ones that fail
failure     saves a failing input
reduce      shrinks it
"""
