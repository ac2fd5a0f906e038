# Pushing a tag such as v0.1.0 builds the program for each system, and drafts a release with the archives.
# It also builds the site, and publishes that to GitHub Pages if the repository's variable PUBLISH_SITE is `true`.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  # `tilewright init` writes these into the workflow of a new pack.
  TILEWRIGHT_REPOSITORY: ${{ github.server_url }}/${{ github.repository }}
  TILEWRIGHT_COMMIT: ${{ github.sha }}

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Both are linked statically, so that they need no library that a designer may lack.
          - { name: windows, os: windows-latest, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static }
          - { name: linux, os: ubuntu-latest, target: x86_64-unknown-linux-gnu, flags: -C target-feature=+crt-static }
          - { name: macos-apple, os: macos-latest, target: aarch64-apple-darwin, flags: "" }
          - { name: macos-intel, os: macos-15-intel, target: x86_64-apple-darwin, flags: "" }
    runs-on: ${{ matrix.os }}
    env:
      NAME: tilewright-${{ github.ref_name }}-${{ matrix.name }}
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v7

      - name: Build
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET"
          cargo +stable install --locked --path . --target "$TARGET" --root built

      - name: Try the program in an empty folder
        run: |
          export PATH="$PWD/built/bin:$PATH"
          cd "$(mktemp -d)"
          test "$(tilewright --version)" = "tilewright ${GITHUB_REF_NAME#v}"
          tilewright init my-pack
          tilewright check my-pack base fishermen cathars wetlands half-abbeys --deny warnings
          tilewright sheet my-pack
          tilewright doc my-pack
          tilewright simulate my-pack --games 20

      - name: Pack
        run: |
          mkdir "$NAME" archives
          cp -r built/bin/* README.md LICENSE licenses docs schemas tiles "$NAME"
          RUSTUP_TOOLCHAIN=stable licenses/crates.sh --target "$TARGET" > "$NAME/licenses/crates.txt"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "archives/$NAME.zip" "$NAME"
          else
            tar -czf "archives/$NAME.tar.gz" "$NAME"
          fi

      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: archives/*

  site:
    runs-on: ubuntu-latest
    env:
      NAME: tilewright-${{ github.ref_name }}-site
      RUSTUP_TOOLCHAIN: stable
    steps:
      - uses: actions/checkout@v7

      - name: Build
        run: |
          rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown
          site/build.sh
          cp -r site/built "$NAME"
          zip -r "$NAME.zip" "$NAME"

      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: tilewright-*-site.zip

      - uses: actions/upload-pages-artifact@v4
        if: vars.PUBLISH_SITE == 'true'
        with:
          path: site/built

  pages:
    if: vars.PUBLISH_SITE == 'true'
    needs: [site, test]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, ubuntu-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal
      - run: cargo +stable test --locked

  draft:
    needs: [build, site, test]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true

      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum tilewright-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes tilewright-* SHA256SUMS
