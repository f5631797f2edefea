# An ordinary project, which knows nothing of WebAssembly. See docs/using/toolchain.md.
cmake_minimum_required(VERSION 3.20)
project(Roots LANGUAGES C CXX)

add_library(root root.c)
add_executable(roots main.cpp)
target_link_libraries(roots PRIVATE root)

enable_testing()
add_test(NAME roots COMMAND roots 144 twelve)
