"""The long suites that run other people's tests: real projects, and libc++."""
