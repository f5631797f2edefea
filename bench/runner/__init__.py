"""The cost of stackvm-run, as ratios to Node's own WASI."""
