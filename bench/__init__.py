"""The benchmark: StackVM against the stock backend. docs/benchmark.md has the method."""
