// Atomic accesses to shared memory.
