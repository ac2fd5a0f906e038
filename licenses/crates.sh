#!/usr/bin/env bash
# Prints the licences of the Rust libraries in a build, which must have been made. Its arguments go to `cargo tree`.
set -euo pipefail
export LC_ALL=C
shopt -s nullglob nocaseglob

seen=$(mktemp -d)
trap 'rm -r "$seen"' EXIT
cargo tree --locked --edges normal,no-proc-macro --prefix none --format '{p} {l}' "$@" |
  tr -d '\r' | grep -v -e '^tilewright' -e '(\*)$' | sort -u | while read -r name version licence; do
  printf '== %s %s: %s ==\n\n' "$name" "$version" "$licence"
  sources=("${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$name-${version#v}"/)
  for file in "${sources[0]:?$name has not been downloaded}"{licen[cs]e,copying,copyright,notice}*; do
    [ -f "$file" ] || continue
    # Most have the very same text as another.
    first=$seen/$(cksum <"$file")
    if [ -e "$first" ]; then
      printf '%s: as for %s.\n\n' "${file##*/}" "$(cat "$first")"
    else
      echo "$name $version" >"$first"
      printf '%s\n\n' "$(cat "$file")"
    fi
  done
done
