# CMake's toolchain file for Emscripten with StackVM. stackvm-emcmake names it.
#
#   STACKVM_INNER_TOOLCHAIN_FILE  a toolchain file to read in place of Emscripten's own

get_filename_component(STACKVM_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)

# Emscripten's file asks emcc for its version and its cache, and must be told ours.
execute_process(COMMAND "${STACKVM_PREFIX}/bin/stackvm-emcc" --stackvm-environment
  OUTPUT_VARIABLE _stackvm_lines ERROR_VARIABLE _stackvm_error RESULT_VARIABLE _stackvm_status)
if(NOT _stackvm_status EQUAL 0)
  message(FATAL_ERROR "${_stackvm_error}")
endif()
string(REGEX MATCHALL "[^\n]+" _stackvm_lines "${_stackvm_lines}")
list(POP_FRONT _stackvm_lines EMSCRIPTEN_ROOT_PATH)
foreach(_stackvm_line IN LISTS _stackvm_lines)
  string(REGEX MATCH "^([^=]+)=(.*)" _stackvm_line "${_stackvm_line}")
  set(ENV{${CMAKE_MATCH_1}} "${CMAKE_MATCH_2}")
endforeach()

if(STACKVM_INNER_TOOLCHAIN_FILE)
  # As CMake does for its own toolchain file, look in the build folder first.
  get_filename_component(_stackvm_inner "${STACKVM_INNER_TOOLCHAIN_FILE}" ABSOLUTE
    BASE_DIR "${CMAKE_BINARY_DIR}")
  if(NOT EXISTS "${_stackvm_inner}")
    get_filename_component(_stackvm_inner "${STACKVM_INNER_TOOLCHAIN_FILE}" ABSOLUTE
      BASE_DIR "${CMAKE_SOURCE_DIR}")
  endif()
  set(STACKVM_INNER_TOOLCHAIN_FILE "${_stackvm_inner}" CACHE FILEPATH
    "The toolchain file that StackVM's reads in place of Emscripten's" FORCE)
  list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES STACKVM_INNER_TOOLCHAIN_FILE)
  include("${_stackvm_inner}")
else()
  include("${EMSCRIPTEN_ROOT_PATH}/cmake/Modules/Platform/Emscripten.cmake")
endif()

# CMake reads Emscripten's file again, as the description of the platform, and that would
# bring back Emscripten's own compilers. So it must find ours first.
list(PREPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}/emscripten")
include("${CMAKE_CURRENT_LIST_DIR}/emscripten/Commands.cmake")
set(STACKVM_EMSCRIPTEN ON CACHE INTERNAL "This folder builds with Emscripten and StackVM")
