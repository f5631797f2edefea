# Turns the libraries' bitcode into code. See docs/using/libraries.md.

add_executable(stackvm-compile-library CompileLibrary.cpp LTO.cpp Members.cpp)
target_include_directories(stackvm-compile-library SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_compile_definitions(stackvm-compile-library PRIVATE NDEBUG)
target_compile_options(stackvm-compile-library PRIVATE
  -Wall -Wextra -Wno-unused-parameter -Werror -fno-exceptions)
target_link_options(stackvm-compile-library PRIVATE -fuse-ld=lld)
target_link_libraries(stackvm-compile-library PRIVATE LLVM)
set_target_properties(stackvm-compile-library PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec
  INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS stackvm-compile-library DESTINATION libexec)
