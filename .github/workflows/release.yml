name: Release

# A tag such as v0.1.0 publishes. A manual run on a branch only builds.
on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: scripts/test rust
      - run: scripts/test ci

  build:
    strategy:
      matrix:
        # Each builds natively, so that it can run what it built. A Linux binary needs a C library
        # as new as that of its runner, so those runners are old ones.
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu, vscode: linux-x64 }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu, vscode: linux-arm64 }
          - { runner: macos-15-intel, target: x86_64-apple-darwin, vscode: darwin-x64 }
          - { runner: macos-15, target: aarch64-apple-darwin, vscode: darwin-arm64 }
          - runner: windows-2025
            target: x86_64-pc-windows-msvc
            vscode: win32-x64
            suffix: .exe
    runs-on: ${{ matrix.runner }}
    env:
      BINARY: target/release/vmsslint${{ matrix.suffix }}
      TARGET: ${{ matrix.target }}
      VSCODE_TARGET: ${{ matrix.vscode }}
      # Otherwise users would need the Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: scripts/release/wheel release
      - run: scripts/release/archive "$BINARY" "$TARGET" release
      - run: scripts/release/extension "$BINARY" "$VSCODE_TARGET" release
      - run: scripts/release/verify release "$TAG"
        env:
          TAG: ${{ github.ref_type == 'tag' && github.ref_name || '' }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: release
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: [test, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          path: release
          merge-multiple: true
      - run: scripts/release/checksums release
      - run: gh release create "$GITHUB_REF_NAME" release/* --verify-tag --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}

  pypi:
    if: vars.PUBLISH_TO_PYPI == 'true'
    needs: publish
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: release
          merge-multiple: true
      - run: mkdir dist && mv release/*.whl dist
      - uses: pypa/gh-action-pypi-publish@release/v1
