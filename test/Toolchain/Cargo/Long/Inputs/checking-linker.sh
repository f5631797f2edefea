#!/usr/bin/env bash
# wasm-ld, which fails unless StackVM made every object that it loads. Each link that passes adds
# a line to the file $LINKS, with the names of those files.

set -euo pipefail
[[ $1 != -flavor ]] || shift 2
loaded=$(wasm-ld-22 --trace "$@" | python3 "$ALL_BY_STACKVM")
echo "${loaded//$'\n'/, }" >>"$LINKS"
