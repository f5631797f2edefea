# Debian installs the WASI libraries under the target's old name, wasm32-wasi.
# This sysroot presents them as wasm32-wasip1.
set(STACKVM_SYSROOT ${PROJECT_BINARY_DIR}/sysroot)

# clang looks for libc++'s headers only where a folder c++/v1 exists.
file(MAKE_DIRECTORY ${STACKVM_SYSROOT}/include/c++/v1 ${STACKVM_SYSROOT}/lib)
foreach(folder include lib)
  file(CREATE_LINK /usr/${folder}/wasm32-wasi
       ${STACKVM_SYSROOT}/${folder}/wasm32-wasip1 SYMBOLIC)
endforeach()
