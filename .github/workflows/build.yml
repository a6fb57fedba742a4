name: Test and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - name: Tests, lint and types
        if: runner.os == 'Linux'
        run: |
          bash .ci/run
          .venv-nucleum/bin/mypy --platform win32
          .venv-nucleum/bin/mypy --platform darwin
      - name: Tests
        if: runner.os != 'Linux'
        run: python tools/run.py test

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu runner, since pip selects wheels by the builder's C library.
          - { os: ubuntu-24.04, name: linux-x86_64, program: nucleum }
          - { os: windows-latest, name: windows-amd64, program: nucleum.exe }
          - { os: macos-latest, name: darwin-arm64, program: Nucleum.app/Contents/MacOS/nucleum }
          - { os: macos-15-intel, name: darwin-x86_64, program: Nucleum.app/Contents/MacOS/nucleum }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      FOLDER: nucleum-${{ matrix.name }}
      PROGRAM: ${{ matrix.program }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - run: python tools/run.py build
      - name: Check the signature, the Local Network permission and the Bonjour service
        if: runner.os == 'macOS'
        run: |
          codesign --verify "dist/$FOLDER/Nucleum.app"
          plist="dist/$FOLDER/Nucleum.app/Contents/Info.plist"
          plutil -extract NSLocalNetworkUsageDescription raw "$plist"
          plutil -extract NSBonjourServices.0 raw "$plist"
      - name: Play
        run: python tools/distribution/smoke_test.py "dist/$FOLDER/$PROGRAM"
      - name: Archive, as an upload loses links and permissions
        if: runner.os != 'Windows'
        run: tar -czf "dist/$FOLDER.tar.gz" -C dist "$FOLDER"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ env.FOLDER }}
          path: dist/${{ env.FOLDER }}${{ runner.os != 'Windows' && '.tar.gz' || '' }}
          if-no-files-found: error
