# Emscripten's description of its platform, with StackVM's commands.

include("${EMSCRIPTEN_ROOT_PATH}/cmake/Modules/Platform/Emscripten.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../Commands.cmake")
