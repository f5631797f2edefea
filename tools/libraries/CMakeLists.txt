# Turns libraries' bitcode into code. See docs/using/libraries.md, and docs/internals/cargo.md.

add_library(StackVMLibraries OBJECT Backend.cpp Members.cpp)
target_include_directories(StackVMLibraries SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_compile_definitions(StackVMLibraries PUBLIC NDEBUG)
target_compile_options(StackVMLibraries PUBLIC
  -Wall -Wextra -Wno-unused-parameter -Werror -fno-exceptions)
target_link_options(StackVMLibraries PUBLIC -fuse-ld=lld)
target_link_libraries(StackVMLibraries PUBLIC LLVM)

add_executable(stackvm-compile-library CompileLibrary.cpp LTO.cpp)
add_executable(stackvm-compile-rlibs CompileRlibs.cpp)
foreach(tool stackvm-compile-library stackvm-compile-rlibs)
  target_link_libraries(${tool} PRIVATE StackVMLibraries)
  set_target_properties(${tool} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec
    INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS ${tool} DESTINATION libexec)
endforeach()
