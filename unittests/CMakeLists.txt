file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(StackVMTests ${sources})
target_link_libraries(StackVMTests PRIVATE StackVMCodeGen GTest::gtest_main)
target_link_options(StackVMTests PRIVATE -fuse-ld=lld)
# The tests are short, so compiling them is what takes the time.
target_compile_options(StackVMTests PRIVATE -O0)
