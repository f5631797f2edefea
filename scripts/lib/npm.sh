# shellcheck shell=bash
# Installs the npm packages that the linters and the tests use.

# need_npm SET: brings build/npm/SET up to date with the lock file in utils/npm/SET.
need_npm() {
  local wanted=$ROOT/utils/npm/$1 prefix=$BUILD/npm/$1
  cmp --silent "$wanted/package-lock.json" "$prefix/installed.json" && return
  need npm
  say "Installing npm packages into $prefix"
  mkdir -p "$prefix"
  cp "$wanted/package.json" "$wanted/package-lock.json" "$prefix"
  (cd "$prefix" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error) >&2 ||
    die "could not install the packages of utils/npm/$1"
  cp "$wanted/package-lock.json" "$prefix/installed.json"
}
