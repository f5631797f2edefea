cmake_minimum_required(VERSION 3.25)

# The plugin is built with the clang of its own LLVM, unless told otherwise.
if(NOT DEFINED ENV{CXX})
  find_program(CMAKE_C_COMPILER clang-22)
  find_program(CMAKE_CXX_COMPILER clang++-22)
endif()

project(StackVM VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)

include(cmake/Sysroot.cmake)

add_subdirectory(lib/Target/StackVM)
add_subdirectory(runtime)
add_subdirectory(tools/libraries)
add_subdirectory(tools/driver)
add_subdirectory(tools/binutils)
add_subdirectory(tools/emcc)
add_subdirectory(tools/cargo)
add_subdirectory(tools/runner)
include(cmake/Install.cmake)

find_package(GTest CONFIG)
if(GTest_FOUND)
  add_subdirectory(unittests)
endif()
