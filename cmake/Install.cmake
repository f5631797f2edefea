# What is installed beside the drivers, and the packages. The build tree has the shape
# of an installed one, so that its drivers and toolchain files work in place.

foreach(file stackvm-toolchain.cmake stackvm-meson.ini Platform/WASI.cmake
             stackvm-emulator.sh StackVMTargets.cmake StackVMInstallModules.cmake
             stackvm-emscripten.cmake emscripten/CheckFolder.cmake emscripten/Commands.cmake
             emscripten/Platform/Emscripten.cmake)
  configure_file(cmake/toolchain/${file} share/stackvm/${file} @ONLY)
endforeach()

install(TARGETS StackVM DESTINATION lib)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/stackvm DESTINATION lib)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/stackvm DESTINATION share)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/doc DESTINATION share)
install(DIRECTORY docs examples DESTINATION share/doc/stackvm PATTERN target EXCLUDE)
install(FILES LICENSE CHANGELOG.md DESTINATION share/doc/stackvm)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME stackvm)
set(CPACK_PACKAGE_VENDOR "The StackVM project")
set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "LLVM backend and C and C++ toolchain for WebAssembly")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Drivers that run clang, lld and llc with StackVM as their code generator,
and the C and C++ libraries for WASI.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_STRIP_FILES ON)

# The plugin uses LLVM's C++ interface, which holds only within a minor version.
set(major ${LLVM_VERSION_MAJOR})
math(EXPR next_minor "${LLVM_VERSION_MINOR} + 1")
set(dependencies
  "libllvm${major} (>= 1:${LLVM_PACKAGE_VERSION})"
  "libllvm${major} (<< 1:${major}.${next_minor})"
  clang-${major} lld-${major} llvm-${major}
  "nodejs (>= 18)" "libc6 (>= 2.36)" "libstdc++6 (>= 12)" libgcc-s1)
list(JOIN dependencies ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
include(CPack)
