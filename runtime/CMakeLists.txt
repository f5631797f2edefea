# The runtime: what the upstream libraries lack. Like them it is compiled to bitcode, from
# which the linker's driver makes each variant. See docs/using/libraries.md.

set(compile "${LLVM_TOOLS_BINARY_DIR}/clang" -Os -emit-llvm -Wall -Wextra -Werror -nostdlibinc
  "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=" -D_GNU_SOURCE ${STACKVM_EMULATIONS}
  "-idirafter${CMAKE_CURRENT_SOURCE_DIR}/include")
set(flags.c -std=c23)
set(flags.cpp -std=c++17 -fno-exceptions "-isystem${STACKVM_SYSROOT}/include/c++/v1")
set(flags.multivalue -Xclang -target-abi -Xclang experimental-mv)
set(flags.wasm32-wasip1-threads -pthread)
set(flags.Compiler/Atomic.c -ffreestanding)
set(flags.POSIX/ThreadExit.c -mexception-handling)
set(flags.CXX/Throwing.cpp -fexceptions -fwasm-exceptions)
set(flags.CXX/InFlight.cpp -fexceptions -fwasm-exceptions)

# Makes the archive NAME.a for `triple` and `abi` from the files that match the patterns,
# and appends it to the list `archives`.
function(add_runtime_archive name)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${ARGN})
  set(objects)
  foreach(source IN LISTS sources)
    cmake_path(GET source EXTENSION LAST_ONLY extension)
    if(extension STREQUAL .s) # StackVM assembles the text, with the rest of the library.
      list(APPEND objects "${CMAKE_CURRENT_SOURCE_DIR}/${source}")
      continue()
    endif()
    cmake_path(REPLACE_EXTENSION source LAST_ONLY .o OUTPUT_VARIABLE object)
    set(object "${CMAKE_CURRENT_BINARY_DIR}/${abi}/${triple}/${object}")
    cmake_path(GET object PARENT_PATH folder)
    file(MAKE_DIRECTORY "${folder}")
    set(headers "${STACKVM_BITCODE}/standard/${triple}/libc.a")
    if(extension STREQUAL .cpp)
      list(APPEND headers "${STACKVM_BITCODE}/standard/libc++.a")
    endif()
    add_custom_command(
      OUTPUT "${object}"
      COMMAND ${compile} "-idirafter${STACKVM_LIBC_HEADERS}/${triple}" --target=${triple}
              ${flags${extension}} ${flags.${abi}} ${flags.${triple}} ${flags.${source}}
              -MD -MF "${object}.d" -c "${CMAKE_CURRENT_SOURCE_DIR}/${source}" -o "${object}"
      DEPENDS "${source}" ${headers}
      DEPFILE "${object}.d"
      COMMENT "Compiling runtime/${source} for ${triple}, with the ${abi} ABI"
      VERBATIM)
    list(APPEND objects "${object}")
  endforeach()
  set(archive "${STACKVM_BITCODE}/${abi}/${triple}/${name}.a")
  file(MAKE_DIRECTORY "${STACKVM_BITCODE}/${abi}/${triple}")
  add_custom_command(
    OUTPUT "${archive}"
    COMMAND "${CMAKE_COMMAND}" -E rm -f "${archive}"
    COMMAND "${LLVM_TOOLS_BINARY_DIR}/llvm-ar" qc "${archive}" ${objects}
    DEPENDS ${objects}
    VERBATIM)
  set(archives ${archives} "${archive}" PARENT_SCOPE)
endfunction()

foreach(abi IN LISTS STACKVM_ABIS)
  foreach(triple IN LISTS STACKVM_TRIPLES)
    set(archives)
    # These two work with any recent wasi-libc.
    add_runtime_archive(support Start/*.c Compiler/*.c Compiler/*.s)
    add_runtime_archive(exports Exports/*.c)
    # These replace parts of the one that is built here.
    add_runtime_archive(additions Libc/*.c Host/*.c POSIX/*.c)
    add_custom_target(runtime-c-${triple}-${abi} DEPENDS ${archives})
    add_dependencies(runtime-c-${triple}-${abi} libc-${triple}-standard)
    add_dependencies(c-${triple}-${abi} runtime-c-${triple}-${abi})

    set(archives)
    add_runtime_archive(throwing CXX/Throwing.cpp)
    add_runtime_archive(in-flight CXX/InFlight.cpp)
    add_runtime_archive(not-throwing CXX/NotThrowing.cpp)
    add_runtime_archive(profile Profile/*.c)
    add_runtime_archive(sanitizers Sanitizers/*.c Sanitizers/*.cpp)
    add_custom_target(runtime-cxx-${triple}-${abi} DEPENDS ${archives})
    add_dependencies(runtime-cxx-${triple}-${abi} libc-${triple}-standard libcxx-standard)
    add_dependencies(cxx-${triple}-${abi} runtime-cxx-${triple}-${abi})
  endforeach()
endforeach()
