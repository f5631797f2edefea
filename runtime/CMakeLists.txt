# The runtime is WebAssembly code, so custom commands build it. See docs/using/runtime.md.

set(output_dir "${CMAKE_BINARY_DIR}/lib/stackvm")

# For the oldest CPU, so that linking the runtime asks nothing more of the engine.
set(compile
  "${LLVM_TOOLS_BINARY_DIR}/clang" --target=wasm32-wasip1 "--sysroot=${STACKVM_SYSROOT}"
  -mcpu=mvp -Wall -Wextra -Werror)
set(flags.s -mexception-handling)
set(backend "-fplugin=$<TARGET_FILE:StackVM>" -mllvm -stackvm)
set(flags.c -Os -std=c23 ${backend})
set(flags.cpp -Os -std=c++17 ${backend})
file(GLOB headers CONFIGURE_DEPENDS *.h include/*.h)

# Compiles SOURCES with FLAGS, and appends their objects to the list `<group>_objects`.
function(compile_runtime group)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;FLAGS")
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${group}")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(GET source STEM stem)
    cmake_path(GET source EXTENSION extension)
    set(object "${group}/${stem}.o")
    add_custom_command(
      OUTPUT "${object}"
      COMMAND ${compile} ${flags${extension}} ${arg_FLAGS}
              -c "${CMAKE_CURRENT_SOURCE_DIR}/${source}" -o "${object}"
      DEPENDS "${source}" ${headers} StackVM
      VERBATIM)
    list(APPEND ${group}_objects "${object}")
  endforeach()
  set(${group}_objects ${${group}_objects} PARENT_SCOPE)
endfunction()

compile_runtime(common SOURCES Tags.s C/StackProtector.c)
compile_runtime(common SOURCES C/Atomic.c FLAGS -ffreestanding)
compile_runtime(common SOURCES C/Setjmp.c FLAGS -mexception-handling)
# Exceptions pass through these files without running any of their destructors.
compile_runtime(common FLAGS -fno-exceptions SOURCES
  Start.cpp
  CXX/CallOnce.cpp
  CXX/Exception.cpp
  CXX/ExceptionPtr.cpp
  CXX/LanguageErrors.cpp
  CXX/New.cpp
  CXX/Terminate.cpp
  CXX/ThreadAtExit.cpp
  CXX/VerboseAbort.cpp
  Unwind/Personality.cpp)

set(archives)
function(add_runtime_archive name)
  set(archive "${output_dir}/lib${name}.a")
  add_custom_command(
    OUTPUT "${archive}"
    COMMAND "${CMAKE_COMMAND}" -E rm -f "${archive}"
    COMMAND "${LLVM_TOOLS_BINARY_DIR}/llvm-ar" rcs "${archive}" ${ARGN}
    DEPENDS ${ARGN}
    VERBATIM)
  set(archives ${archives} "${archive}" PARENT_SCOPE)
endfunction()

# An engine may refuse a module that mixes the encodings, so each has an archive.
set(throwing Unwind/LibraryErrors.cpp Unwind/Throw.cpp)
compile_runtime(legacy SOURCES ${throwing}
  FLAGS -fwasm-exceptions -mllvm -wasm-use-legacy-eh=true)
compile_runtime(exnref SOURCES ${throwing}
  FLAGS -fwasm-exceptions -mllvm -wasm-use-legacy-eh=false)
add_runtime_archive(stackvm-rt ${common_objects} ${legacy_objects})
add_runtime_archive(stackvm-rt-exnref ${common_objects} ${exnref_objects})

# With atomics, landing pads need a thread-local __wasm_lpad_context, and locks are real.
compile_runtime(atomics SOURCES Unwind/Personality.cpp
  FLAGS -fno-exceptions -matomics -mbulk-memory)
compile_runtime(atomics SOURCES C/Atomic.c FLAGS -ffreestanding -matomics -mbulk-memory)
add_runtime_archive(stackvm-rt-atomics ${atomics_objects})

configure_file(include/setjmp.h "${output_dir}/include/setjmp.h" COPYONLY)
add_custom_target(runtime ALL DEPENDS ${archives})
