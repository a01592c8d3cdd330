# Builds the archives for a tag, or on request. It has never been run, and nor has anything on macOS.
name: archives

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  dist:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An older Ubuntu, since a program needs a C library no older than its builder's.
          - system: ubuntu-22.04
            targets: x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu x86_64-pc-windows-gnu
            native: x86_64-unknown-linux-gnu
          - system: macos-latest
            targets: aarch64-apple-darwin x86_64-apple-darwin
            native: aarch64-apple-darwin
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup default 1.95
      - run: cargo xtask dist ${{ matrix.targets }}
      - name: Use an archive with an empty PATH
        run: |
          tar -xf target/dist/carom-*-${{ matrix.native }}.tar.gz -C "$RUNNER_TEMP" --strip-components 1
          cd "$RUNNER_TEMP"
          PATH='' ./carom render gravity -o gravity.gif
          PATH='' ./carom export tumble -o tumble.html
          PATH='' ./carom trace gravity --seconds 1 --every 1 | grep -x 1,ball,320,400,0,720,0
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: |
            target/dist/*.tar.gz
            target/dist/*.zip
