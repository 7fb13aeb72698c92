name: CI

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: [20, 22]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: bash .ci/run
        shell: bash
      - uses: actions/upload-artifact@v7
        if: failure()
        with:
          name: reports-${{ matrix.os }}-${{ matrix.node }}
          path: |
            examples/.modstage/
            test-results/
          include-hidden-files: true
