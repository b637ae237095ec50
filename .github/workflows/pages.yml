# Publishes the studio as a web page on GitHub Pages, whenever a release is published.
# Once, in the repository's settings: set Pages to deploy from GitHub Actions, and let the
# `github-pages` environment deploy from the tags `v*`.
name: Pages

on:
  release:
    types: [released]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

env:
  CARGO_INCREMENTAL: "0"
  RUSTUP_TOOLCHAIN: "1.95.0"

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: cargo install --locked --features cli --version "^0.9" cargo-about
      - run: cargo xtask web --notices
      - run: npm ci --prefix tools && node --test tools/page/site/digests.test.js
        env:
          CHROMIUM: /usr/bin/google-chrome
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/web

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
