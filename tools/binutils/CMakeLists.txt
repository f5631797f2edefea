# The small tools that builds call beside the compiler. See docs/using/building.md.

function(add_small_tool name)
  add_executable(${name} ${ARGN})
  target_include_directories(${name} PRIVATE ../driver)
  target_link_libraries(${name} PRIVATE StackVMDriver
    $<TARGET_FILE:LLVMSupport> $<TARGET_FILE:LLVMDemangle>)
  install(TARGETS ${name} DESTINATION bin)
  add_dependencies(drivers ${name})
endfunction()

# One program serves all of these, and looks at the name of its file.
add_library(StackVMBinutils OBJECT Binutils.cpp)
target_include_directories(StackVMBinutils PRIVATE ../driver)
target_link_libraries(StackVMBinutils PRIVATE StackVMDriver)
foreach(tool ar cov nm objcopy objdump profdata ranlib size strip)
  add_small_tool(stackvm-${tool} $<TARGET_OBJECTS:StackVMBinutils>)
endforeach()

add_library(StackVMPackageFolders OBJECT PackageFolders.cpp)
target_include_directories(StackVMPackageFolders PRIVATE ../driver)
target_link_libraries(StackVMPackageFolders PRIVATE StackVMDriver)
add_small_tool(stackvm-pkg-config PkgConfig.cpp $<TARGET_OBJECTS:StackVMPackageFolders>)
add_small_tool(stackvm-configure Configure.cpp $<TARGET_OBJECTS:StackVMPackageFolders>)
