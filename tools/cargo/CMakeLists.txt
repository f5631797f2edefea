# cargo-stackvm. See docs/using/rust.md, and docs/internals/cargo.md.

add_library(StackVMRust OBJECT Files.cpp Toolchain.cpp)
target_include_directories(StackVMRust PUBLIC ../driver)
target_link_libraries(StackVMRust PUBLIC StackVMDriver)

add_executable(cargo-stackvm Cargo.cpp Configuration.cpp)
add_executable(stackvm-rust-tools Tools.cpp Rustc.cpp StandardLibrary.cpp)
foreach(program cargo-stackvm stackvm-rust-tools)
  target_link_libraries(${program} PRIVATE StackVMRust
    $<TARGET_FILE:LLVMSupport> $<TARGET_FILE:LLVMDemangle>)
endforeach()
set_target_properties(stackvm-rust-tools PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)
install(TARGETS cargo-stackvm DESTINATION bin)
install(TARGETS stackvm-rust-tools DESTINATION libexec)
add_dependencies(drivers cargo-stackvm stackvm-rust-tools stackvm-compile-rlibs)
