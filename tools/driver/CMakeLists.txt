# The drivers. See docs/using/toolchain.md.

function(add_fingerprint name target)
  add_custom_command(
    OUTPUT ${name}.cpp
    COMMAND ${CMAKE_COMMAND} -DFILE=$<TARGET_FILE:${target}> -DNAME=${name}
            -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Fingerprint.cmake
    DEPENDS ${target} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Fingerprint.cmake
    VERBATIM)
endfunction()

add_fingerprint(Fingerprint StackVM)
add_fingerprint(LibraryToolFingerprint stackvm-compile-library)

add_library(StackVMDriver STATIC
  ClangRequest.cpp Installation.cpp Launcher.cpp Process.cpp Sanitizers.cpp Fingerprint.cpp)
target_include_directories(StackVMDriver SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_compile_definitions(StackVMDriver
  PUBLIC NDEBUG
  PRIVATE STACKVM_VERSION="${PROJECT_VERSION}"
          STACKVM_LLVM_PREFIX="${LLVM_INSTALL_PREFIX}"
          STACKVM_LLVM_VERSION="${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR}")
target_compile_options(StackVMDriver PUBLIC
  -Wall -Wextra -Wno-unused-parameter -Werror -fno-exceptions)
target_link_options(StackVMDriver PUBLIC -fuse-ld=lld LINKER:--gc-sections)

# Loading the shared libLLVM takes longer than a driver may add to a compile. The
# archives are named as files, as their targets bring libraries that are not needed.
function(add_driver name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE StackVMDriver
    $<TARGET_FILE:LLVMTargetParser> $<TARGET_FILE:LLVMSupport> $<TARGET_FILE:LLVMDemangle>)
  install(TARGETS ${name} DESTINATION bin)
endfunction()

add_driver(stackvm-cc Clang.cpp)
add_driver(stackvm-c++ Clang.cpp)
add_driver(stackvm-llc LLC.cpp)
add_driver(stackvm-run Run.cpp)
target_compile_definitions(stackvm-cc PRIVATE STACKVM_CLANG="clang")
target_compile_definitions(stackvm-c++ PRIVATE STACKVM_CLANG="clang++")
configure_file(stackvm-redefinable.h
  ${PROJECT_BINARY_DIR}/lib/stackvm/include/stackvm-redefinable.h COPYONLY)

file(GLOB link_sources CONFIGURE_DEPENDS Link/*.cpp)
add_executable(stackvm-ld Linker.cpp ${link_sources} LibraryToolFingerprint.cpp)
target_include_directories(stackvm-ld PRIVATE .)
target_link_libraries(stackvm-ld PRIVATE StackVMDriver LLVM)
set_target_properties(stackvm-ld PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec
  INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS stackvm-ld DESTINATION libexec)

add_custom_target(drivers)
add_dependencies(drivers
  stackvm-cc stackvm-c++ stackvm-llc stackvm-run stackvm-ld runtime)
