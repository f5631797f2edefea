# The libraries for WebAssembly programs. See docs/using/libraries.md.
#
# The target `c-TRIPLE-ABI` builds all that a link of C needs, and `cxx-TRIPLE-ABI` all that
# one of C++ needs. `runtime` builds them all, and the sysroot for use without the drivers.

set(STACKVM_WASI_LIBC_SOURCE "$ENV{STACKVM_WASI_LIBC_SOURCE}" CACHE PATH
  "A source tree of wasi-libc. If empty, Debian's is fetched")
set(STACKVM_LLVM_SOURCE "$ENV{STACKVM_LLVM_SOURCE}" CACHE PATH
  "A source tree of llvm-project 22. If empty, Debian's is fetched")

set(STACKVM_TRIPLES wasm32-wasip1 wasm32-wasip1-threads wasm32-wasip2)
set(STACKVM_ABIS standard multivalue)
set(STACKVM_SUPPORT "${PROJECT_BINARY_DIR}/lib/stackvm")
set(STACKVM_SYSROOT "${STACKVM_SUPPORT}/sysroot")
set(STACKVM_BITCODE "${STACKVM_SUPPORT}/bitcode")
set(STACKVM_LIBC_HEADERS "${PROJECT_BINARY_DIR}/libc-headers")
set(STACKVM_EMULATIONS SIGNAL PROCESS_CLOCKS MMAN GETPID PTHREAD)
list(TRANSFORM STACKVM_EMULATIONS PREPEND -D_WASI_EMULATED_)

if(NOT IS_SYMLINK "${PROJECT_BINARY_DIR}/sysroot")
  file(REMOVE_RECURSE "${PROJECT_BINARY_DIR}/sysroot" "${STACKVM_SYSROOT}")
  file(CREATE_LINK lib/stackvm/sysroot "${PROJECT_BINARY_DIR}/sysroot" SYMBOLIC)
endif()

find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
file(GLOB scripts CONFIGURE_DEPENDS utils/sysroot/*.py)

# Adds the target NAME, which runs `python -m sysroot ARGUMENTS` to make OUTPUT.
function(add_sysroot_step name output)
  cmake_parse_arguments(PARSE_ARGV 2 step "" "" "ARGUMENTS;DEPENDS;AFTER")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" -E env "PYTHONPATH=${PROJECT_SOURCE_DIR}/utils"
            "PYTHONPYCACHEPREFIX=${PROJECT_BINARY_DIR}/pycache"
            "${Python3_EXECUTABLE}" -P -m sysroot "--build=${PROJECT_BINARY_DIR}"
            "--wasi-libc=${STACKVM_WASI_LIBC_SOURCE}" "--llvm=${STACKVM_LLVM_SOURCE}"
            ${step_ARGUMENTS}
    COMMAND "${CMAKE_COMMAND}" -E touch "${output}"
    DEPENDS ${scripts} ${step_DEPENDS}
    COMMENT "Preparing ${name}"
    USES_TERMINAL VERBATIM)
  add_custom_target(${name} DEPENDS "${output}")
  if(step_AFTER)
    add_dependencies(${name} ${step_AFTER})
  endif()
endfunction()

file(GLOB_RECURSE headers CONFIGURE_DEPENDS runtime/include/*.h)
# The count makes the command change, and so run again, when a header is removed.
list(LENGTH headers count)
add_sysroot_step(headers "${PROJECT_BINARY_DIR}/headers.stamp"
  ARGUMENTS headers ${count} DEPENDS ${headers})
add_sysroot_step(profile "${STACKVM_BITCODE}/libclang_rt.profile.a" ARGUMENTS profile)
add_custom_target(bitcode)
add_dependencies(bitcode profile)

foreach(abi IN LISTS STACKVM_ABIS)
  set(folder "${STACKVM_BITCODE}/${abi}")
  add_sysroot_step(builtins-${abi} "${folder}/libclang_rt.builtins.a" ARGUMENTS builtins ${abi})
  add_sysroot_step(libcxx-${abi} "${folder}/libc++.a" ARGUMENTS libcxx ${abi})
  foreach(triple IN LISTS STACKVM_TRIPLES)
    add_sysroot_step(libc-${triple}-${abi} "${folder}/${triple}/libc.a"
      ARGUMENTS libc ${triple} ${abi})
    add_custom_target(c-${triple}-${abi})
    add_dependencies(c-${triple}-${abi} headers builtins-${abi} libc-${triple}-${abi})
    add_custom_target(cxx-${triple}-${abi})
    add_dependencies(cxx-${triple}-${abi} c-${triple}-${abi} libcxx-${abi})
    add_dependencies(bitcode cxx-${triple}-${abi})
  endforeach()
endforeach()

# The driver keeps each library under a hash of what it is made from, so this step redoes
# only those whose bitcode or plugin has changed.
add_custom_target(runtime ALL
  COMMAND stackvm-ld --stackvm-prebuild
  COMMENT "Compiling the default libraries with StackVM"
  VERBATIM)
add_dependencies(runtime bitcode)
