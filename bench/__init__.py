"""The benchmark: StackVM against the stock backend. docs/using/benchmark.md has the method."""
