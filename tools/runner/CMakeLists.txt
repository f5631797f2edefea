# The runner, in lib/stackvm/runner. See docs/internals/runner.md.

set(output_dir "${PROJECT_BINARY_DIR}/lib/stackvm/runner")

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cjs)
foreach(script IN LISTS scripts)
  configure_file(${script} "${output_dir}/${script}" COPYONLY)
endforeach()

add_library(runner MODULE native/System.cpp)
target_compile_options(runner PRIVATE -Wall -Wextra -Werror -fno-exceptions)
target_link_options(runner PRIVATE -fuse-ld=lld -nostdlib++)
set_target_properties(runner PROPERTIES
  OUTPUT_NAME system PREFIX "" SUFFIX .node LIBRARY_OUTPUT_DIRECTORY "${output_dir}")

add_dependencies(stackvm-run runner)
# It starts once for every test of a suite, and loading libstdc++ is half of its time.
target_link_options(stackvm-run PRIVATE -static-libstdc++ -static-libgcc)
