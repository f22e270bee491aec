# The C library and the starter on each system. `.ci/run` has the full checks, for Linux.
name: Systems
on: [push, pull_request]
permissions:
  contents: read

jobs:
  library:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, shell: bash, cc: cc }
          - { os: macos-latest, shell: bash, cc: cc }
          - { os: windows-latest, shell: "msys2 {0}", cc: gcc }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: ${{ matrix.shell }}
    env:
      CC: ${{ matrix.cc }}
    steps:
      - uses: actions/checkout@v4
      - if: runner.os == 'Windows'
        uses: msys2/setup-msys2@v2
        with:
          msystem: MINGW64
          path-type: inherit
          install: make diffutils mingw-w64-x86_64-gcc
      - if: runner.os == 'Windows'
        run: rustup target add x86_64-pc-windows-gnu
      - name: Build the library and the programs
        run: make assignment
      - name: Run the C suites
        run: make -C c-harness all test
      - name: Play the starter
        run: |
          "$(find target -path '*/release/gofish-grade' -o -path '*/release/gofish-grade.exe')" --starter work
          make -C work/assignment2 play LIBGOFISH="$PWD/$(dirname "$(find target/c -name libgofish-main.a)")" </dev/null >game.txt
          grep "Player 1's Hand" game.txt
