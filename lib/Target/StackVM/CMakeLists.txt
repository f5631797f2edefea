list(APPEND CMAKE_MODULE_PATH ${LLVM_CMAKE_DIR})
include(TableGen)
set(LLVM_TABLEGEN_EXE ${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen)
set(LLVM_TARGET_DEFINITIONS Machine/StackVM.td)
set(includes -I ${LLVM_INCLUDE_DIR} -I ${CMAKE_CURRENT_SOURCE_DIR}/Machine)
tablegen(LLVM StackVMGenAsmWriter.inc -gen-asm-writer ${includes})
tablegen(LLVM StackVMGenGlobalISel.inc -gen-global-isel
         -warn-on-skipped-patterns ${includes})
tablegen(LLVM StackVMGenInstrInfo.inc -gen-instr-info ${includes})
tablegen(LLVM StackVMGenRegisterBank.inc -gen-register-bank ${includes})
tablegen(LLVM StackVMGenRegisterInfo.inc -gen-register-info ${includes})
tablegen(LLVM StackVMGenSubtargetInfo.inc -gen-subtarget ${includes})
add_custom_target(StackVMTables DEPENDS ${TABLEGEN_OUTPUT})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(StackVMCodeGen OBJECT ${sources})
add_dependencies(StackVMCodeGen StackVMTables)
set_target_properties(StackVMCodeGen PROPERTIES
  POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(StackVMCodeGen PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(StackVMCodeGen SYSTEM PUBLIC
  ${LLVM_INCLUDE_DIRS} ${CMAKE_CURRENT_BINARY_DIR})
# Debian's LLVM has assertions off, and some of its classes change their layout
# with them, so NDEBUG is needed in every build type.
target_compile_definitions(StackVMCodeGen
  PUBLIC NDEBUG
  PRIVATE STACKVM_VERSION="${PROJECT_VERSION}")
target_compile_options(StackVMCodeGen
  PUBLIC -Wall -Wextra -Wno-unused-parameter -Werror
  PRIVATE -fno-exceptions -fno-plt -ffunction-sections -fdata-sections)
# The LLVM that comes with a rustc may have no type information to link to.
target_compile_options(StackVMCodeGen PUBLIC -fno-rtti)
# libstdc++ 12's stable_sort calls a function that it deprecates itself.
target_compile_options(StackVMCodeGen PUBLIC -Wno-deprecated-declarations)
target_precompile_headers(StackVMCodeGen PRIVATE Precompiled.h)
target_link_libraries(StackVMCodeGen PUBLIC LLVM)

add_library(StackVM MODULE)
target_link_libraries(StackVM PRIVATE StackVMCodeGen)
target_link_options(StackVM PRIVATE
  -fuse-ld=lld LINKER:--gc-sections LINKER:--no-undefined LINKER:-O2)
