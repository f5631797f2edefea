# stackvm-emcmake has CMake read this before the project. A folder keeps the toolchain that it
# was first configured with, so CMake would ignore ours and go on with the other compiler.

if(CMAKE_PLATFORM_INFO_INITIALIZED AND NOT STACKVM_EMSCRIPTEN)
  message(FATAL_ERROR
    "'${CMAKE_CACHEFILE_DIR}' was configured without StackVM, and CMake cannot change a "
    "folder's compiler. Use another folder, or add --fresh.")
endif()
