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
        include:
          - os: ubuntu-24.04
            platforms: all,windows-arm64,android
          - os: macos-15
            platforms: ios
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - uses: mamba-org/setup-micromamba@v2
      - run: cargo xtask package --platforms ${{ matrix.platforms }}
      - run: unzip -j dist/*.zip '*/bin/*' -d target/libraries
      - uses: actions/upload-artifact@v6
        with:
          name: libraries-${{ matrix.os }}
          path: target/libraries

  package:
    needs: libraries
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - uses: actions/download-artifact@v7
        with:
          pattern: libraries-*
          path: target/libraries
          merge-multiple: true
      - run: cargo xtask package --libraries target/libraries
      - uses: actions/upload-artifact@v6
        with:
          name: addon
          path: dist/*.zip
      - if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" dist/*.zip --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  web-sample:
    # The github-pages environment takes only the default branch.
    if: github.ref_type == 'branch'
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - uses: mamba-org/setup-micromamba@v2
      - run: cargo xtask web-sample
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/web
      - id: publish
        uses: actions/deploy-pages@v4
