# Runs every lint and test on each push and pull request.
name: CI

on:
  push:
    branches: ["**"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    # The tests install Debian's browsers and servers, and need privileges to make network namespaces and mount a disk.
    container:
      image: rust:1.95-bookworm
      options: --privileged --init --shm-size 2g
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      # Debian 12's own Node.js is too old.
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - run: .ci/run
