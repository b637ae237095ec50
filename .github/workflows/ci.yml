# Builds and tests on the three systems, and on a tag drafts a release with their archives.
# The tests that need game files or outside tools are in .ci/run.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: "0"
  # The oldest Rust that Cargo.toml promises.
  RUSTUP_TOOLCHAIN: "1.95.0"

defaults:
  run:
    shell: bash

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt --target wasm32-unknown-unknown
      - run: cargo fmt --all --check
      - run: cargo clippy --workspace --all-targets --locked -- -D warnings
      - run: .ci/pure/check
      - run: cargo doc --workspace --no-deps --locked
        env:
          RUSTDOCFLAGS: -D warnings
      - run: npm ci --prefix tools && npm run --prefix tools lint && npm run --prefix tools types
      - run: cargo install --locked cargo-deny && cargo deny check licenses bans sources

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        include:
          # Debian 12, so that the binary runs with an older C library than the runner's.
          - os: ubuntu-latest
            container: rust:1.95.0-bookworm
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo test --locked --no-fail-fast
      - if: github.ref_type == 'tag'
        run: cargo install --locked --features cli --version "^0.9" cargo-about && cargo xtask archive
      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/dist/*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [lint, test]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum levelwright-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag levelwright-* SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
