# Linux on x86-64 runs everything, as .ci/run does. Each other system runs what does not need Debian's programs.
name: platforms

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  everything:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run

  system:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-14, windows-2022, ubuntu-24.04-arm]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npx -y pnpm@10 install --frozen-lockfile
      - run: node dist/bin/ptyard.js doctor
      - run: node --test test/anySystem.mjs
        if: ${{ !cancelled() }}
      - run: npx vitest run --project node packages/core
        if: ${{ !cancelled() }}
      # The suite's programs are for sh.
      - run: node dist/bin/ptyard.js conformance --driver node-pty
        if: ${{ !cancelled() && runner.os != 'Windows' }}
      - run: npx bun dist/bin/ptyard.js conformance --driver bun
        if: ${{ !cancelled() && runner.os != 'Windows' }}
      - run: npx -y pnpm@10 test
        if: ${{ !cancelled() && runner.os == 'Linux' }}

  alpine:
    runs-on: ubuntu-24.04
    container: node:20-alpine
    timeout-minutes: 40
    steps:
      - run: apk add git util-linux-misc coreutils
      - uses: actions/checkout@v4
      - run: npx -y pnpm@10 install --frozen-lockfile
      - name: Refuse the prebuilt node-pty, and fall back to script
        run: node dist/bin/ptyard.js doctor | grep -F 'auto is script'
      - run: node dist/bin/ptyard.js conformance --driver script
      - name: Build node-pty for musl
        run: |
          apk add g++ make python3 linux-headers
          npm_config_build_from_source=true npx -y pnpm@10 rebuild node-pty
      - run: node dist/bin/ptyard.js conformance --driver node-pty
      - run: node --test test/anySystem.mjs
      - run: npx vitest run --project node packages/core
