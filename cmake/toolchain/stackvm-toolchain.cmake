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
set(stackvm_command "exec")
foreach(stackvm_word "${stackvm_prefix}/bin/stackvm-run"
        --dir "${CMAKE_SOURCE_DIR}" --dir "${CMAKE_BINARY_DIR}")
  string(REPLACE "'" "'\\''" stackvm_word "${stackvm_word}")
  string(APPEND stackvm_command " '${stackvm_word}'")
endforeach()
set(CMAKE_CROSSCOMPILING_EMULATOR "${CMAKE_BINARY_DIR}/CMakeFiles/stackvm-run")
file(WRITE "${CMAKE_CROSSCOMPILING_EMULATOR}" "#!/bin/sh\n${stackvm_command} \"$@\"\n")
file(CHMOD "${CMAKE_CROSSCOMPILING_EMULATOR}"
  PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

# The host's binutils cannot read WebAssembly or bitcode.
set(stackvm_llvm "$ENV{STACKVM_LLVM_PREFIX}")
if(NOT stackvm_llvm)
  set(stackvm_llvm "@LLVM_INSTALL_PREFIX@")
endif()
foreach(tool AR RANLIB NM STRIP OBJCOPY OBJDUMP)
  string(TOLOWER "llvm-${tool}" name)
  set(CMAKE_${tool} "${stackvm_llvm}/bin/${name}" CACHE FILEPATH "${name}")
endforeach()
foreach(language C CXX)
  set(CMAKE_${language}_COMPILER_AR "${CMAKE_AR}")
  set(CMAKE_${language}_COMPILER_RANLIB "${CMAKE_RANLIB}")
endforeach()

# Never find the host's libraries. Add a prefix of your own to CMAKE_FIND_ROOT_PATH.
list(APPEND CMAKE_FIND_ROOT_PATH "${stackvm_prefix}/lib/stackvm/sysroot")
set(CMAKE_LIBRARY_ARCHITECTURE wasm32-wasip1)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind LIBRARY INCLUDE PACKAGE)
  if(NOT DEFINED CMAKE_FIND_ROOT_PATH_MODE_${kind})
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
  endif()
endforeach()

# clang-scan-deps would read the command without the driver's flags.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
