# shellcheck shell=bash
# What every script starts with: paths, messages, packages and the build.

set -euo pipefail

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
BUILD=$ROOT/build
export PYTHONPATH=$ROOT/utils:$ROOT PYTHONPYCACHEPREFIX=$BUILD/pycache PYTHONSAFEPATH=1

# shellcheck source=scripts/lib/packages.sh
source "$ROOT/scripts/lib/packages.sh"

# Standard output is kept for results.
say() { printf '%s\n' "$*" >&2; }

die() {
  say "error: $*"
  exit 1
}

# Prints the comment that opens the calling script.
usage() { sed -n '2,/^$/s/^# \?//p' "$0"; }

# help_if_asked ARG...: prints the usage and exits, if an argument before `--` asks.
help_if_asked() {
  local argument
  for argument; do
    case $argument in
      --) return ;;
      -h | --help) usage && exit ;;
    esac
  done
}

require_paths() {
  local path
  for path; do
    [[ $path != -* ]] || die "unknown option '$path'; try --help"
    [[ -e $path ]] || die "$path: no such file or directory"
  done
}

configure() {
  cmake -S "$ROOT" -B "$BUILD" -G Ninja -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22
}

# build TARGET...: brings CMake targets up to date.
build() {
  mkdir -p "$BUILD"
  (
    flock 9 # Two runs of Ninja in one folder would overwrite each other's files.
    # A target is unknown before the first run, or if its package was installed since.
    ninja -C "$BUILD" -t query "$@" &>/dev/null || configure || exit
    cmake --build "$BUILD" --target "$@"
  ) >&2 9>"$BUILD/.lock"
}
