#!/bin/sh
# usage: stackvm-emulator.sh STACKVM-RUN [OPTION...] PROGRAM [ARGUMENT...]
#
# CMake puts its emulator before every executable target, also before an imported one
# such as Python3::Interpreter. So a program that is not for WebAssembly runs by itself.

# Sets `stackvm_before` to the number of words before the program. Fails for a module.
is_native() {
  shift
  stackvm_before=1
  while [ "${1#-}" != "$1" ]; do
    [ "$1" = --dir ] || return 1
    shift 2
    stackvm_before=$((stackvm_before + 2))
  done
  [ -f "$1" ] && [ -x "$1" ] && case $(head -c 32 "$1" | tr -d '\0') in
    asm* | *'# A StackVM launcher.'*) return 1 ;;
  esac
}

if is_native "$@"; then shift "$stackvm_before"; fi
exec "$@"
