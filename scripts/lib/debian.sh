# shellcheck shell=bash
# Reads other releases of Debian. apt checks each download against Debian's signature. It uses the
# mirror that this machine is set up with, and state of its own, so the system is unchanged.

KEYRING=/usr/share/keyrings/debian-archive-keyring.gpg

# own_apt STATE ARG...: runs apt-get with its state in the folder STATE.
own_apt() {
  local state=$1
  shift
  apt-get -qq -o "Dir::Etc::sourcelist=$state/sources.list" -o Dir::Etc::sourceparts=- \
    -o "Dir::State::lists=$state/lists" -o "Dir::Cache=$state/cache" \
    -o Dir::State::status=/dev/null \
    -o "APT::Sandbox::User=$(id -un)" -o APT::Get::AllowUnauthenticated=false "$@"
}

# Prints the address of the machine's mirror. apt knows it once it has its lists.
mirror() {
  # shellcheck disable=SC2016 # The field is apt's to expand.
  apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p
}

# update_index STATE TYPE RELEASE: TYPE is deb or deb-src.
update_index() {
  local state=$1 address
  if ! is_present apt-get || ! is_present "$KEYRING"; then
    die "cannot fetch from Debian without apt and debian-archive-keyring"
  fi
  address=$(mirror)
  if [[ -z $address ]]; then
    update_package_lists
    address=$(mirror)
  fi
  [[ -n $address ]] || die "cannot fetch from Debian: apt has no Debian mirror among its sources"
  mkdir -p "$state/lists/partial" "$state/cache"
  echo "$2 [signed-by=$KEYRING] $address $3 main" >"$state/sources.list"
  own_apt "$state" update --error-on=any >&2 || die "cannot read the index of Debian's $3"
}

# unpack_packages FOLDER RELEASE PACKAGE...: unpacks binary packages into FOLDER, unless that is
# there. A crate comes with those that it depends on.
unpack_packages() {
  local folder=$1 release=$2 work=$1.partial package crates=()
  shift 2
  [[ ! -d $folder ]] || return 0
  say "Fetching from Debian's $release: $*"
  rm -rf "$work"
  update_index "$work/apt" deb "$release"
  if [[ $* == *librust-* ]]; then
    mapfile -t crates < <(own_apt "$work/apt" --simulate --no-install-recommends install "$@" |
      awk '$1 == "Inst" && $2 ~ /^librust-/ { print $2 }')
  fi
  (cd "$work" && own_apt "$work/apt" download "$@" "${crates[@]}" >&2) || die "cannot download $*"
  for package in "$work"/*.deb; do
    dpkg-deb --extract "$package" "$work/files"
  done
  mv "$work/files" "$folder"
  rm -rf "$work"
}
