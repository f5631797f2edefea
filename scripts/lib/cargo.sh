# shellcheck shell=bash
# Installs what the tests and the benchmark of `cargo stackvm` build with, in build/cargo.

# shellcheck source=scripts/lib/debian.sh
source "$ROOT/scripts/lib/debian.sh"
# shellcheck source=scripts/lib/rust.sh
source "$ROOT/scripts/lib/rust.sh"

# need_crates NAME RELEASE PACKAGE...: makes build/cargo/NAME a CARGO_HOME that takes its crates
# from these packages of Debian's.
need_crates() {
  local home=$BUILD/cargo/$1
  shift
  unpack_packages "$home/debian" "$@"
  cat >"$home/config.toml" <<END
source.crates-io.replace-with = "debian"
source.debian.directory = "${home##*/}/debian/usr/share/cargo/registry"
END
}

# Installs the source of the standard library, for -Zbuild-std. Debian's has the crates that it
# depends on, and conda-forge's does not.
need_std_source() {
  local installed=$BUILD/rust/lib/rustlib/src/rust work=$BUILD/cargo/source
  [[ ! -d $installed/library/vendor ]] || return 0
  say "Fetching the source of Rust's standard library"
  rm -rf "$work" "$installed"
  mkdir -p "$work" "$installed"
  update_package_lists
  (cd "$work" && apt-get -qq -o "APT::Sandbox::User=$(id -un)" download \
    "rust-web-src=$RUST_VERSION.*") || die "Debian has no source of Rust $RUST_VERSION"
  dpkg-deb --fsys-tarfile "$work"/*.deb |
    tar --extract --directory "$work" --wildcards --no-wildcards-match-slash './usr/src/*/library'
  mv "$work"/usr/src/*/library "$installed"
  rm -rf "$work"
}

# conda-forge has no standard library for wasm32-wasip1. This builds one as Rust's releases do,
# with stock and with Debian's wasi-libc, and puts it where rustup would.
need_wasi_std() {
  local target=wasm32-wasip1 work=$BUILD/cargo/std
  local installed=$BUILD/rust/lib/rustlib/$target
  [[ ! -d $installed ]] || return 0
  rm -rf "$work"
  unpack_packages "$work/libc" forky wasi-libc
  say "Building Rust's standard library for $target"
  (
    cd "$work" || exit
    export PATH=$BUILD/rust/bin:$PATH RUSTC_BOOTSTRAP=1 CARGO_HOME=$work/home
    cargo new --quiet --lib --vcs=none empty && cd empty &&
      CARGO_ENCODED_RUSTFLAGS=-Cembed-bitcode=yes cargo build --quiet --release --target=$target \
        -Zbuild-std=std,panic_abort,test \
        --config=profile.release.{codegen-units=1,debug=1} \
        --config=profile.release.package.compiler_builtins.codegen-units=10000 \
        --config='source.crates-io.replace-with="vendor"' \
        --config="source.vendor.directory='$BUILD/rust/lib/rustlib/src/rust/library/vendor'"
  ) || die "could not build the standard library for $target"
  mkdir -p "$work/$target/lib/self-contained"
  rm "$work/empty/target/$target/release/deps/"libempty-*
  cp "$work/empty/target/$target/release/deps/"*.{rlib,rmeta} "$work/$target/lib"
  cp "$work/libc/usr/lib/$target/"{libc.a,crt1-*.o} "$work/$target/lib/self-contained"
  mv "$work/$target" "$installed"
  rm -rf "$work"
}

need_cargo() {
  want_rust || die "installing Rust takes micromamba"
  need_std_source
  need_wasi_std
  need_crates workspace trixie librust-{cc,regex,serde,serde-derive,serde-json}-dev
}
