# shellcheck shell=bash
# Installs the packages that a script needs.

# Each line is a group, a package, and a command or file that shows it is there.
PACKAGES='
build  cmake                      cmake
build  ninja-build                ninja
build  python3                    python3
build  clang-22                   clang++-22
build  lld-22                     wasm-ld-22
build  llvm-22                    llc-22
build  llvm-22-dev                /usr/lib/llvm-22/include/llvm/Pass.h
wasi   nodejs                     node
wasi   make                       make
wasi   xz-utils                   xz
lit    llvm-22-tools              /usr/lib/llvm-22/bin/lit
gtest  libgtest-dev               /usr/include/gtest/gtest.h
tools  meson                      meson
tools  ccache                     ccache
tools  distcc                     distccd
tools  autoconf                   autoreconf
tools  automake                   automake
tools  libtool                    libtoolize
tools  pkgconf                    pkg-config
tools  tzdata                     /usr/share/zoneinfo/Europe/Paris
tcl    tcl                        tclsh
pack   git                        git
lint   clang-format-22            clang-format-22
lint   clang-tidy-22              clang-tidy-22
lint   mypy                       mypy
lint   shellcheck                 shellcheck
plain  wasi-libc                  /usr/lib/wasm32-wasi/libc.a
plain  libclang-rt-22-dev-wasm32  /usr/lib/llvm-22/lib/clang/22/lib/wasi/libclang_rt.builtins-wasm32.a
web    chromium                   chromium
npm    npm                        npm
venv   python3-venv               /usr/lib/python3.11/ensurepip/__init__.py
bench  duktape-dev                /usr/share/duktape/duktape.c
bench  googletest                 /usr/src/googletest/googletest/src/gtest-all.cc
bench  libfmt-dev                 /usr/include/fmt/format.h
bench  libglm-dev                 /usr/include/glm/glm.hpp
bench  libsimde-dev               /usr/include/simde/simde-common.h
bench  libstb-dev                 /usr/include/stb/stb_image.h
bench  libxxhash-dev              /usr/include/xxhash.h
bench  nlohmann-json3-dev         /usr/include/nlohmann/json.hpp
bench  brotli                     brotli
bench  pkgconf                    pkg-config
bench  valgrind                   /usr/include/valgrind/pub_tool_tooliface.h
bench  tcl                        tclsh
'

is_present() {
  if [[ $1 == /* ]]; then [[ -e $1 ]]; else command -v "$1" >/dev/null; fi
}

# Runs apt-get as root.
system_apt() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  if ((EUID != 0)); then
    is_present sudo || die "sudo is missing; as root, run: apt-get $*"
    apt=(sudo "${apt[@]}")
  fi
  "${apt[@]}" "$@" >&2 </dev/null
}

# One unreachable source fails the update, yet the packages may be in another.
update_package_lists() { system_apt update || true; }

install_packages() {
  grep -qsx 'ID=debian' /etc/os-release ||
    die "this is not Debian; install what these Debian 12 packages provide: $*"
  ((EUID == 0)) || is_present sudo || die "sudo is missing; as root, run: apt-get install $*"
  say "Installing missing packages: $*"
  update_package_lists
  system_apt install --yes --no-install-recommends "$@" || die "could not install: $*"
}

# need GROUP...: installs whatever is missing from these groups.
need() {
  local group package evidence missing=()
  while read -r group package evidence; do
    if [[ -n $group && " $* " == *" $group "* ]] && ! is_present "$evidence"; then
      missing+=("$package")
    fi
  done <<<"$PACKAGES"
  ((${#missing[@]} == 0)) || install_packages "${missing[@]}"
}

# Puts ruff, which Debian 12 lacks, on the PATH.
need_ruff() {
  local prefix=$BUILD/ruff
  PATH=$PATH:$prefix/bin
  is_present ruff && return
  say "Installing ruff into $prefix"
  rm -rf "$prefix"
  if is_present micromamba; then
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge ruff >&2
  else
    need venv
    python3 -m venv "$prefix" && "$prefix/bin/python" -m pip install --quiet ruff >&2
  fi || die "could not install ruff; put one on the PATH"
}

# want_conda COMMAND PACKAGE: installs conda-forge's PACKAGE in build/COMMAND, if micromamba is
# there to do it.
want_conda() {
  local prefix=$BUILD/$1
  if is_present "$prefix/bin/$1" || ! is_present micromamba; then return; fi
  say "Installing $1 into $prefix"
  rm -rf "$prefix"
  micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$2" >&2 ||
    die "could not install $1 into $prefix"
}

# A Node that runs the newer proposals.
want_recent_node() {
  want_conda node 'nodejs>=26'
}
