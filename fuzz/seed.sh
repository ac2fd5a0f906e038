#!/bin/sh
# Fills the corpus with one small pack for each tile of the bundled packs and the test cases, and with their boards,
# XML files and SVG. Each begins with the letter of its kind.
set -eu
cd "$(dirname "$0")"
mkdir -p corpus/check
awk '
    function begin() { close(out); out = "corpus/check/pack-" ++count; printf "p" > out }
    FNR == 1 { begin() }
    /^\[\[tile\]\]/ { begin(); print "[pack]\nid = \"seed\"" > out }
    { print > out }
' ../tiles/*/pack.toml ../tests/cases/*.toml

for file in ../tests/cases/*.xml; do
    { printf x && cat "$file"; } >"corpus/check/${file##*/}"
done
for file in ../tests/cases/*.svg; do
    { printf s && cat "$file"; } >"corpus/check/${file##*/}"
done
# Away from its pack, a board must name it.
for file in ../tiles/*/boards/*.toml; do
    pack=$(basename "${file%/boards/*}")
    awk -v pack="$pack" '
        FNR == 1 { printf "b" }
        !/^packs =/ { print }
        /^\[board\]/ { print "packs = [\"" pack "\"]" }
    ' "$file" >"corpus/check/$pack-${file##*/}"
done
