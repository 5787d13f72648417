# Builds and tests on each system, as the README tells its reader to. Linux has the oldest Node that the README allows.
name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-latest, node: "20.19" }
          - { system: macos-latest, node: "22" }
          - { system: windows-latest, node: "24" }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - uses: actions/cache@v6
        with:
          path: |
            .tools
            target
          key: test-${{ runner.os }}-${{ hashFiles('Cargo.lock', 'scripts/toolchain.ts') }}
      - run: npm run build
      - run: npm test
