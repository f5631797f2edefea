# The last step of an install: puts NAME.wasm beside each launcher NAME that was installed.

string(HEX "#!/bin/sh\n# A StackVM launcher." stackvm_opening)
foreach(stackvm_file IN LISTS CMAKE_INSTALL_MANIFEST_FILES)
  set(stackvm_path "$ENV{DESTDIR}${stackvm_file}")
  if(IS_SYMLINK "${stackvm_path}" OR IS_DIRECTORY "${stackvm_path}" OR NOT EXISTS "${stackvm_path}")
    continue()
  endif()
  file(READ "${stackvm_path}" stackvm_start LIMIT 64 HEX)
  if(NOT stackvm_start MATCHES "^${stackvm_opening}")
    continue()
  endif()
  # The project may have installed a file of that name itself.
  list(FIND CMAKE_INSTALL_MANIFEST_FILES "${stackvm_file}.wasm" stackvm_position)
  if(stackvm_position EQUAL -1)
    message(STATUS "Installing: ${stackvm_path}.wasm")
    execute_process(
      COMMAND "${CMAKE_CURRENT_LIST_DIR}/../../bin/stackvm-objcopy"
              "${stackvm_path}" "${stackvm_path}.wasm"
      COMMAND_ERROR_IS_FATAL ANY)
    list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${stackvm_file}.wasm")
  endif()
endforeach()
