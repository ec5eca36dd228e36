name: test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      # DuckDB's library needs a GCC with UCRT and POSIX threads.
      - if: runner.os == 'Windows'
        id: msys2
        uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          install: mingw-w64-ucrt-x86_64-gcc
      - if: runner.os == 'Windows'
        env:
          MSYS2: ${{ steps.msys2.outputs.msys2-location }}
        run: printf '%s\\ucrt64\\bin\n' "$MSYS2" >>"$GITHUB_PATH"
      - run: go test -timeout 30m ./...

  # The oldest Ubuntu gives the binary that runs on the most systems. It builds the one for Windows too.
  build:
    if: startsWith(github.ref, 'refs/tags/')
    strategy:
      matrix:
        os: [ubuntu-22.04, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
          cache: false
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq debootstrap
          sudo ln -sf sid /usr/share/debootstrap/scripts/trixie
          sudo git config --global --add safe.directory "$PWD"
          sudo env "PATH=$PATH" scripts/release dist
      - if: runner.os != 'Linux'
        run: scripts/release dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/gulisql-*

  try:
    needs: build
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, unpack: tar xzf gulisql-*-linux-* }
          - { os: macos-latest, unpack: tar xzf gulisql-*-macos-* }
          - { os: windows-latest, unpack: unzip -q gulisql-*-windows-* }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - shell: bash
        run: |
          ${{ matrix.unpack }}
          cd gulisql-*/
          ./gulisql demo
          ./gulisql test examples

  publish:
    needs: [test, try]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum gulisql-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes gulisql-* SHA256SUMS
