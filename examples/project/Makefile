# An ordinary project, which knows nothing of WebAssembly. See docs/using/toolchain.md.

roots: main.o libroot.a
	$(CXX) $(LDFLAGS) $^ -o $@

libroot.a: root.o
	$(AR) rcs $@ $^

main.o root.o: root.h
