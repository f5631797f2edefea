# Debian installs the WASI libraries under the target's old name, wasm32-wasi.
# This sysroot presents them as wasm32-wasip1 too. The drivers have a copy, which
# is installed with them.
set(STACKVM_SYSROOT ${PROJECT_BINARY_DIR}/sysroot)

foreach(sysroot ${STACKVM_SYSROOT} ${PROJECT_BINARY_DIR}/lib/stackvm/sysroot)
  # clang looks for libc++'s headers only where a folder c++/v1 exists.
  file(MAKE_DIRECTORY ${sysroot}/include/c++/v1 ${sysroot}/lib)
  foreach(folder include lib)
    foreach(target wasm32-wasi wasm32-wasip1)
      file(CREATE_LINK /usr/${folder}/wasm32-wasi ${sysroot}/${folder}/${target} SYMBOLIC)
    endforeach()
  endforeach()
endforeach()
