# Builds a CMake project for wasm32-wasip1 with StackVM:
#
#   cmake -B build --toolchain PREFIX/share/stackvm/stackvm-toolchain.cmake

set(CMAKE_SYSTEM_NAME WASI)
set(CMAKE_SYSTEM_VERSION 1)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
# For Platform/WASI.cmake, which CMake 3.25 lacks.
list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")

get_filename_component(stackvm_prefix "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
set(CMAKE_C_COMPILER "${stackvm_prefix}/bin/stackvm-cc")
set(CMAKE_CXX_COMPILER "${stackvm_prefix}/bin/stackvm-c++")

# Tests and generators name the project's files by their absolute paths. A script
# passes those on, since projects may take the emulator for a single word.
set(stackvm_command "exec /bin/sh")
foreach(stackvm_word "${CMAKE_CURRENT_LIST_DIR}/stackvm-emulator.sh" "${stackvm_prefix}/bin/stackvm-run"
        --dir "${CMAKE_SOURCE_DIR}" --dir "${CMAKE_BINARY_DIR}")
  string(REPLACE "'" "'\\''" stackvm_word "${stackvm_word}")
  string(APPEND stackvm_command " '${stackvm_word}'")
endforeach()
set(CMAKE_CROSSCOMPILING_EMULATOR "${CMAKE_BINARY_DIR}/CMakeFiles/stackvm-run")
file(WRITE "${CMAKE_CROSSCOMPILING_EMULATOR}" "#!/bin/sh\n${stackvm_command} \"$@\"\n")
file(CHMOD "${CMAKE_CROSSCOMPILING_EMULATOR}"
  PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

# A target's file is a launcher, for the tests that bypass the emulator, and reaches the same
# folders. NAME.wasm is written beside it. CMake drops the repeats of these options.
add_link_options(--keep-module "--grant=${CMAKE_SOURCE_DIR}" "--grant=${CMAKE_BINARY_DIR}")

# The host's binutils cannot read WebAssembly or bitcode.
foreach(stackvm_tool AR RANLIB NM STRIP OBJCOPY OBJDUMP)
  string(TOLOWER "stackvm-${stackvm_tool}" stackvm_name)
  set(CMAKE_${stackvm_tool} "${stackvm_prefix}/bin/${stackvm_name}" CACHE FILEPATH "${stackvm_name}")
endforeach()
foreach(stackvm_language C CXX)
  set(CMAKE_${stackvm_language}_COMPILER_AR "${CMAKE_AR}")
  set(CMAKE_${stackvm_language}_COMPILER_RANLIB "${CMAKE_RANLIB}")
endforeach()

# Never find the host's libraries. Add a prefix of your own to CMAKE_FIND_ROOT_PATH.
set(PKG_CONFIG_EXECUTABLE "${stackvm_prefix}/bin/stackvm-pkg-config" CACHE FILEPATH "pkg-config")
foreach(stackvm_root IN LISTS CMAKE_FIND_ROOT_PATH)
  set(stackvm_folders "${stackvm_root}/lib/pkgconfig:${stackvm_root}/share/pkgconfig")
  string(FIND "$ENV{PKG_CONFIG_PATH}" "${stackvm_folders}" stackvm_position)
  if(stackvm_position EQUAL -1)
    set(ENV{PKG_CONFIG_PATH} "$ENV{PKG_CONFIG_PATH}:${stackvm_folders}")
  endif()
endforeach()
list(APPEND CMAKE_FIND_ROOT_PATH "${stackvm_prefix}/lib/stackvm/sysroot")
set(CMAKE_LIBRARY_ARCHITECTURE wasm32-wasip1)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(stackvm_kind LIBRARY INCLUDE PACKAGE)
  if(NOT DEFINED CMAKE_FIND_ROOT_PATH_MODE_${stackvm_kind})
    set(CMAKE_FIND_ROOT_PATH_MODE_${stackvm_kind} ONLY)
  endif()
endforeach()

# Without -pthread the C library has all of pthread.h, but starts no thread. These answers
# lead FindThreads past it, to the flag.
if(NOT DEFINED STACKVM_THREADS OR STACKVM_THREADS)
  set(CMAKE_HAVE_LIBC_PTHREAD FALSE)
  set(CMAKE_HAVE_PTHREADS_CREATE FALSE)
  set(CMAKE_HAVE_PTHREAD_CREATE FALSE)
  set(THREADS_HAVE_PTHREAD_ARG TRUE)
endif()

# clang-scan-deps would read the command without the driver's flags.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

include("${CMAKE_CURRENT_LIST_DIR}/StackVMTargets.cmake")
