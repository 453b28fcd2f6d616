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
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq fonts-dejavu-core fonts-noto-cjk
      - run: make test

  standalone:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux build runs only on a C library as new as its builder's.
          - { system: linux, runner: ubuntu-22.04 }
          - { system: windows, runner: windows-latest }
          - { system: macos, runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - name: Install Pango
        if: matrix.system == 'linux'
        run: sudo apt-get update -qq && sudo apt-get install -y -qq libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-dev
      - name: Install Pango
        if: matrix.system == 'macos'
        run: brew install pango
      - name: Install Pango
        if: matrix.system == 'windows'
        run: |
          /c/msys64/usr/bin/pacman.exe -Sy --noconfirm --needed mingw-w64-ucrt-x86_64-pango
          printf '%s\n' 'WEASYPRINT_DLL_DIRECTORIES=C:\msys64\ucrt64\bin' >> "$GITHUB_ENV"
      - run: python -m pip install '.[standalone]'
      - run: python standalone/build.py
      - run: python standalone/smoke.py
      - name: Archive
        env:
          SYSTEM: ${{ matrix.system }}
        run: |
          mkdir release
          # A tar keeps the program runnable, and its links whole.
          if [ "$SYSTEM" = windows ]; then kind=zip; else kind=gztar; fi
          python -c "import shutil; shutil.make_archive('release/savecards-$SYSTEM', '$kind', 'dist', 'savecards')"
      - name: Ready-made PDFs
        if: matrix.system == 'linux'
        run: |
          for variant in granular dcc; do
            for paper in letter a4; do
              options=(--variant "$variant" --paper "$paper")
              savecards reference "${options[@]}" -o "release/reference-$variant-$paper.pdf"
              savecards screen "${options[@]}" -o "release/screen-$variant-$paper.pdf"
              savecards cards --blank 9 "${options[@]}" -o "release/blanks-$variant-$paper.pdf"
            done
          done
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: release

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [test, standalone]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: release
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" release/* --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
