# Builds the archives for each system when a version is tagged, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The desktop client needs the glibc that it was built with or a later one, so that is Debian 12's.
          - { system: linux, runner: ubuntu-latest, container: "rust:1.95-bookworm" }
          - { system: windows, runner: windows-latest }
          - { system: macos, runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      # Debian 12's own Node.js is too old.
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - run: rustup default 1.95
      - run: cargo xtask dist
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          # Linux also makes a Windows archive, but that one has no desktop client.
          path: dist/clash-circuit-*-${{ matrix.system }}.*
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sha256sum clash-circuit-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes clash-circuit-* SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
