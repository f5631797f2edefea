"""A seeded sample of libc++'s own tests, run by libc++'s own lit format."""
