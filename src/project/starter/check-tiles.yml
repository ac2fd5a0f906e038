# On GitHub, this checks your packs on every push. First see that REPOSITORY and COMMIT are filled in.
name: Check tiles

on: [push, pull_request]

env:
  REPOSITORY: TILEWRIGHT_REPOSITORY # the address of tilewright's Git repository
  COMMIT: TILEWRIGHT_COMMIT # the commit of tilewright to check with
  UPLOAD_SARIF: "false" # "true" also sends the results to code scanning

permissions:
  contents: read
  # For UPLOAD_SARIF, uncomment these:
  # actions: read
  # security-events: write

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7

      - uses: actions/cache/restore@v6
        id: cache
        with:
          path: ~/.cargo/bin/tilewright
          key: tilewright-${{ runner.os }}-${{ env.COMMIT }}

      - name: Build tilewright
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
          rustup update stable
          cargo +stable install --locked --git "$REPOSITORY" --rev "$COMMIT" tilewright

      # Saved now, so that a pack with a mistake does not cost another build.
      - uses: actions/cache/save@v6
        if: steps.cache.outputs.cache-hit != 'true'
        with:
          path: ~/.cargo/bin/tilewright
          key: ${{ steps.cache.outputs.cache-primary-key }}

      # Status 1 means mistakes in a pack, which the last step reports.
      - name: Write SARIF
        if: env.UPLOAD_SARIF == 'true'
        run: tilewright check --format sarif > tiles.sarif || [ $? -eq 1 ]

      - uses: github/codeql-action/upload-sarif@v4
        if: env.UPLOAD_SARIF == 'true'
        with:
          sarif_file: tiles.sarif

      # GitHub marks at most ten errors and ten warnings for each step. The log has them all.
      - name: Check the packs
        run: tilewright check --format github --deny warnings
