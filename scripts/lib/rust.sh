# shellcheck shell=bash
# Installs Rust, for the benchmark and the toolchain's tests.

RUST_VERSION=1.96

# Puts in build/rust a rustc whose bitcode LLVM 22 reads; Debian 12's is too old.
# Returns 1 if that takes micromamba, and there is none.
want_rust() {
  local prefix=$BUILD/rust
  is_present "$prefix/bin/rustc" && return
  is_present micromamba || return 1
  say "Installing Rust into $prefix"
  rm -rf "$prefix"
  micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge \
    {rust,rust-std-wasm32-unknown-unknown}="$RUST_VERSION" >&2 ||
    die "could not install Rust into $prefix"
}
