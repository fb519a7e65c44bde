name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  libraries:
    strategy:
      matrix:
        # The oldest Linux on offer, since a library needs the glibc that it was built with.
        os: [ubuntu-22.04, ubuntu-22.04-arm, windows-2025, windows-11-arm, macos-15-intel, macos-15]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo xtask build --release
      - uses: actions/upload-artifact@v4
        with:
          name: libraries-${{ matrix.os }}
          path: godot_project/addons/rust_platformer/bin/

  package:
    needs: libraries
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - uses: actions/download-artifact@v4
        with:
          pattern: libraries-*
          path: target/libraries
          merge-multiple: true
      - run: cargo xtask package --libraries target/libraries
      - uses: actions/upload-artifact@v4
        with:
          name: addon
          path: dist/*.zip
      - if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" dist/*.zip --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
