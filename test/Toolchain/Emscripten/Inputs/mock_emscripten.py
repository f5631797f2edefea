"""usage: mock_emscripten.py FOLDER VERSION LLVM

Writes to FOLDER an Emscripten that has only what StackVM's commands rely on. Its emcc hands its
arguments to the clang in its LLVM_ROOT, and its em-config prints a setting.
"""

import sys
from pathlib import Path

# Like Emscripten, this reads the environment only if there is a configuration file.
SETTINGS = """#!/bin/sh
root=$(dirname "$(readlink -f "$0")")
EMSCRIPTEN_ROOT=$root LLVM_ROOT=/stock CACHE=$root/cache FROZEN_CACHE=1
if [ -f "${EM_CONFIG-$root/.emscripten}" ]; then
  LLVM_ROOT=${EM_LLVM_ROOT-$LLVM_ROOT} CACHE=${EM_CACHE-$CACHE} FROZEN_CACHE=${EM_FROZEN_CACHE-1}
fi
"""
COMPILER = """case " $* " in
  *" -print-search-dirs "*) printf 'programs: =%s\\nlibraries: =%s/lib\\n' "$LLVM_ROOT" "$CACHE" ;;
  " --version ") echo "emcc (mock) $(cat "$root/emscripten-version.txt")" ;;
  *" --show-flags "*) echo "$EMCC_CFLAGS" ;;
  *) exec "$LLVM_ROOT/CLANG" -target wasm32-unknown-emscripten "$@" ;;
esac
"""
BUILD = 'CC=$root/emcc CXX=$root/em++ AR=$root/emar CROSS_COMPILE=$root/em exec "$@"\n'
COMMANDS = {
    "emcc": COMPILER.replace("CLANG", "clang"),
    "em++": COMPILER.replace("CLANG", "clang++"),
    "emar": 'exec "$LLVM_ROOT/llvm-ar" "$@"\n',
    "emranlib": 'exec "$LLVM_ROOT/llvm-ranlib" "$@"\n',
    "em-config": 'eval "echo \\"\\$$1\\""\n',
    "emcmake": 'exec "$@"\n',
    "emconfigure": BUILD,
    "emmake": BUILD,
}
# Like Emscripten's, this is both a toolchain file and the description of the platform.
PLATFORM = """set(CMAKE_SYSTEM_NAME Emscripten)
set(UNIX 1)
list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}/..")
set(CMAKE_C_COMPILER "${EMSCRIPTEN_ROOT_PATH}/emcc")
set(CMAKE_AR "${EMSCRIPTEN_ROOT_PATH}/emar")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
"""


def main() -> None:
    folder, version, llvm = sys.argv[1:]
    files = {
        "emcc.py": "",
        "emscripten-version.txt": f'"{version}"\n',
        "tools/shared.py": f"import os\nEXPECTED_LLVM_VERSION = {llvm}\n",
        "cmake/Modules/Platform/Emscripten.cmake": PLATFORM,
        **{name: SETTINGS + text for name, text in COMMANDS.items()},
    }
    for name, text in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        if name in COMMANDS:
            path.chmod(0o755)


if __name__ == "__main__":
    main()
