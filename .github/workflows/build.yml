name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          # The package needs the builder's glibc or a newer one, hence the oldest Ubuntu.
          - { system: linux, runner: ubuntu-22.04, tests: .ci/run }
          - { system: windows, runner: windows-2022, tests: ./run test }
          - { system: macos, runner: macos-15, tests: ./run test }
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: |
            constraints.txt
            packaging/requirements.txt
      - name: Test
        run: ${{ matrix.tests }}
      - name: Build and try the installer
        run: python packaging/build ${{ matrix.system }}
      - uses: actions/upload-artifact@v4
        with:
          name: autok-${{ matrix.system }}
          path: dist/
          compression-level: 0
          if-no-files-found: error
