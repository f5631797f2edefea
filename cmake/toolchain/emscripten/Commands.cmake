# Replaces the commands that Emscripten's toolchain file has named. An older LLVM's ar and nm
# cannot read our bitcode.

set(CMAKE_C_COMPILER "${STACKVM_PREFIX}/bin/stackvm-emcc")
set(CMAKE_CXX_COMPILER "${STACKVM_PREFIX}/bin/stackvm-em++")
set(CMAKE_CXX_COMPILER_CLANG_SCAN_DEPS "${STACKVM_PREFIX}/bin/stackvm-emscan-deps")
set(CMAKE_NM "${STACKVM_PREFIX}/lib/stackvm/emscripten/llvm/llvm-nm")
foreach(_stackvm_kind CMAKE CMAKE_C_COMPILER CMAKE_CXX_COMPILER)
  set(${_stackvm_kind}_AR "${STACKVM_PREFIX}/bin/stackvm-emar")
  set(${_stackvm_kind}_RANLIB "${STACKVM_PREFIX}/bin/stackvm-emranlib")
endforeach()
