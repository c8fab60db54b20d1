# Tests the site, and publishes it if it passes. In the repository's settings, set Pages to build from GitHub Actions.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      # With micromamba, ./dev installs Rust, Trunk and whatever else the runner lacks.
      - uses: mamba-org/setup-micromamba@v3
      - uses: actions/cache@v5
        with:
          path: ~/.cache/tiltyard
          key: tools-${{ runner.os }}-${{ hashFiles('Cargo.lock', 'package-lock.json', 'scripts/tools.sh') }}
      - run: ./dev test lint
      - run: ./dev test native
      - run: ./dev build
      - run: ./dev test size
      - run: ./dev test browser
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
