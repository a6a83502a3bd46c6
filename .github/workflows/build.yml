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
    container: ${{ matrix.container }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          # The package needs the builder's glibc or a newer one, hence the oldest Ubuntu.
          - { system: linux, runner: ubuntu-24.04, container: "ubuntu:22.04", tests: .ci/run }
          - { system: windows, runner: windows-2022, tests: ./run test }
          - { system: macos, runner: macos-15, tests: ./run test }
    steps:
      - name: Prepare the container
        if: matrix.container
        run: |
          apt-get update
          DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
            ca-certificates git libexpat1 libreadline8 libsqlite3-0 lsb-release tzdata
          git config --system --add safe.directory '*'
          echo "LANG=C.UTF-8" >>"$GITHUB_ENV"
          # The runner's own Pythons need a newer glibc, so setup-python must fetch one.
          echo "AGENT_TOOLSDIRECTORY=/opt/pythons" >>"$GITHUB_ENV"
      - name: Give offscreen Qt its fonts
        if: runner.os == 'Windows'
        run: echo "QT_QPA_FONTDIR=$WINDIR/Fonts" >>"$GITHUB_ENV"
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
