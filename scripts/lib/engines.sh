# shellcheck shell=bash
# Installs the other engines that test/Engines runs programs on.

# shellcheck source=scripts/lib/npm.sh
source "$ROOT/scripts/lib/npm.sh"
# shellcheck source=scripts/lib/rust.sh
source "$ROOT/scripts/lib/rust.sh"

# Wasmer, Binaryen and Rust come only with micromamba. Their tests are skipped without it.
want_engines() {
  need web
  need_npm engines
  want_rust || true # For wasm-component-ld.
  want_conda wasmer 'wasmer>=7'
  want_conda wasm-opt binaryen=121
}
