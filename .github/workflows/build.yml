name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq fonts-dejavu-core fonts-noto-cjk
      - run: make test

  standalone:
    strategy:
      fail-fast: false
      matrix:
        # standalone/systems.py, and not the runner, sets the oldest system that each archive runs on.
        runner: [ubuntu-latest, windows-2025, macos-26]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: python -m pip install '.[standalone]'
      - run: python standalone/build.py
      - run: python standalone/smoke.py
      - name: Ready-made PDFs
        if: runner.os == 'Linux'
        run: |
          for variant in granular dcc; do
            for paper in letter a4; do
              options=(--variant "$variant" --paper "$paper")
              dist/savecards/savecards reference "${options[@]}" -o "dist/reference-$variant-$paper.pdf"
              dist/savecards/savecards screen "${options[@]}" -o "dist/screen-$variant-$paper.pdf"
              dist/savecards/savecards cards --blank 9 "${options[@]}" -o "dist/blanks-$variant-$paper.pdf"
            done
          done
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ runner.os }}
          path: dist/*.*
          if-no-files-found: error

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [test, standalone]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: release
          merge-multiple: true
      - run: |
          gh release create "$GITHUB_REF_NAME" release/* --repo "$GITHUB_REPOSITORY" \
            --notes "CHANGELOG.md says what is new, and docs/standalone.md how to start each archive."
        env:
          GH_TOKEN: ${{ github.token }}
