#!/bin/sh
# Fills the corpus with one small pack for each tile of the bundled packs and the test cases.
set -eu
cd "$(dirname "$0")"
mkdir -p corpus/check
awk '
    function begin() { close(out); out = "corpus/check/seed-" ++count }
    FNR == 1 { begin() }
    /^\[\[tile\]\]/ { begin(); print "[pack]\nid = \"seed\"" > out }
    { print > out }
' ../tiles/*/pack.toml ../tests/cases/*.toml
