# What CMake needs to know of WASI: its libraries are static.
set(WASI 1)
set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
set_property(GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS FALSE)
# Searches start at each folder of CMAKE_FIND_ROOT_PATH.
list(APPEND CMAKE_SYSTEM_PREFIX_PATH /)
# For $<LINK_LIBRARY:WHOLE_ARCHIVE,...>. wasm-ld has no --push-state.
set(CMAKE_LINK_LIBRARY_USING_WHOLE_ARCHIVE
  "LINKER:--whole-archive" "<LINK_ITEM>" "LINKER:--no-whole-archive")
set(CMAKE_LINK_LIBRARY_USING_WHOLE_ARCHIVE_SUPPORTED TRUE)
