#!/usr/bin/env bash
# Stands in for cargo, where there is none. Its configuration is the JSON in $CONFIGURATION.
# `cargo rustc` runs $RUSTC, and any other command prints its arguments and the environment.

if [[ $* == *'config get'* ]]; then
  echo "${CONFIGURATION:-"{}"}"
elif [[ $1 == rustc ]]; then
  exec "$RUSTC" "${@:3}"
else
  printf '[%s]\n' "$@"
  env | LC_ALL=C sort
fi
