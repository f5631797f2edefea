# StackVM under Emscripten. See docs/using/emscripten.md.

set(support ${PROJECT_BINARY_DIR}/lib/stackvm/emscripten)

add_executable(stackvm-stand-in StandIn.cpp ../driver/Link/Command.cpp)
target_include_directories(stackvm-stand-in PRIVATE ../driver)
target_link_libraries(stackvm-stand-in PRIVATE StackVMDriver
  $<TARGET_FILE:LLVMTargetParser> $<TARGET_FILE:LLVMSupport> $<TARGET_FILE:LLVMDemangle>)
set_target_properties(stackvm-stand-in PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)
install(TARGETS stackvm-stand-in DESTINATION libexec)

file(MAKE_DIRECTORY ${support}/llvm)
foreach(tool clang clang++ clang-scan-deps wasm-ld llvm-ar llvm-cov llvm-cxxfilt llvm-dwarfdump
             llvm-dwp llvm-nm llvm-objcopy llvm-objdump llvm-profdata llvm-ranlib llvm-size
             llvm-strip llvm-symbolizer)
  file(CREATE_LINK ../../../../libexec/stackvm-stand-in ${support}/llvm/${tool} SYMBOLIC)
endforeach()
file(CONFIGURE OUTPUT ${support}/empty-config
  CONTENT "# Emscripten's configuration, for a user who has none. It searches the PATH.\n")

# A tag's parameter is a pointer.
set(tags_source ${PROJECT_SOURCE_DIR}/runtime/Compiler/Tags.s)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${tags_source})
file(READ ${tags_source} tags)
foreach(bits 32 64)
  string(REPLACE i32 i${bits} text "${tags}")
  file(CONFIGURE OUTPUT tags${bits}.s CONTENT "${text}")
  add_custom_command(
    OUTPUT ${support}/tags-wasm${bits}.a
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/clang --target=wasm${bits} -c tags${bits}.s
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-ar rc ${support}/tags-wasm${bits}.a tags${bits}.o
    DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/tags${bits}.s
    VERBATIM)
endforeach()
add_custom_target(emscripten-tags DEPENDS ${support}/tags-wasm32.a ${support}/tags-wasm64.a)
add_dependencies(drivers emscripten-tags)

add_fingerprint(StandInFingerprint stackvm-stand-in)
add_library(StackVMEmscripten OBJECT Emscripten.cpp Main.cpp StandInFingerprint.cpp)
target_include_directories(StackVMEmscripten PRIVATE ../driver)
target_link_libraries(StackVMEmscripten PRIVATE StackVMDriver)
foreach(tool emcc em++ em-config emar embuilder emcmake emconfigure emmake emranlib emscan-deps)
  add_small_tool(stackvm-${tool} $<TARGET_OBJECTS:StackVMEmscripten>)
endforeach()
