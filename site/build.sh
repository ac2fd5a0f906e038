#!/usr/bin/env bash
# Builds the editor as a folder of static files, in site/built. It needs Node, xz, and Rust's wasm32-unknown-unknown target.
set -euo pipefail
cd "$(dirname "$0")/.."

target=wasm32-unknown-unknown
if [ ! -d "$(rustc --print target-libdir --target $target)" ]; then
  echo "Rust has no library for WebAssembly yet. Run: rustup target add $target" >&2
  exit 1
fi
cargo build --locked --package tilewright-site --profile site --target $target
[ -d editor/node_modules ] || (cd editor && npm ci --no-audit --no-fund)

built=site/built
rm -rf $built
mkdir $built
checksum() { cat "$@" | cksum | cut -d ' ' -f 1; }

modules=
for name in editor maker typesetter; do
  module=${CARGO_TARGET_DIR:-target}/$target/site/$name.wasm
  file=$name-$(checksum "$module").xz
  xz --check=crc32 --lzma2=preset=9e,dict=16MiB <"$module" >"$built/$file"
  modules+="\"$name\":\"$file\","
done

bundle() {
  editor/node_modules/.bin/esbuild --bundle --minify --target=es2022 --log-level=warning \
    --define:MODULES="{${modules%,}}" "$@"
}
bundle editor/src/site/main.tsx --outfile=$built/editor.js --format=esm
bundle editor/src/site/worker.ts --outfile=$built/worker.js
cp site/index.html web/icon.svg $built
cat LICENSE licenses/*.txt >$built/licenses.txt
licenses/crates.sh --package tilewright-site --target $target >>$built/licenses.txt
bundle editor/src/site/offline.ts --outfile=$built/offline.js --define:BUILD="\"$(checksum $built/*)\""
echo "The site is in $built."
