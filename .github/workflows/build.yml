name: Build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2022, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
          cache: maven

      - name: Test, with every recorder's compiler
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Test
        if: runner.os != 'Linux'
        run: ./run-tests

      - name: Launch from a shell
        if: ${{ !cancelled() }}
        run: ./rollscope stats sample-data/float-drift
      - name: Launch from cmd
        if: ${{ !cancelled() && runner.os == 'Windows' }}
        shell: cmd
        run: rollscope.cmd stats sample-data\float-drift

      - name: Package
        if: ${{ !cancelled() }}
        run: ./package
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: rollscope-${{ runner.os }}
          if-no-files-found: error
          path: |
            target/package/*.tar.gz
            target/package/*.deb
            target/package/*.dmg
            target/package/*.msi
