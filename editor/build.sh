#!/usr/bin/env bash
# Writes the page's types, its bundle, and the licences of the libraries in that. Run it as `npm run build`.
set -euo pipefail
export LC_ALL=C

json2ts --input protocol.schema.json --output src/protocol.ts --no-additionalProperties \
  --bannerComment '// Generated from protocol.schema.json by build.sh.'
esbuild src/local.ts --bundle --minify --format=esm --target=es2022 --outfile=built/editor.js

npm ls --omit=dev --all --parseable | grep /node_modules/ | sort | while read -r library; do
  # One with no such file has its notice at the head of its code, which the bundle keeps.
  terms=$(cat "$library"/LICENSE* 2>/dev/null || node --print 'require(process.argv[1]).license' "$library/package.json")
  printf '== %s ==\n\n%s\n\n' "${library##*/node_modules/}" "$terms"
done >../licenses/editor.txt
