# On a tag such as v0.3.0: tests each system, and attaches its archive and wheel to the release.
# Started by hand, it tests and builds the same, and publishes nothing.
name: Release
on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]
  workflow_dispatch:
permissions: {}
concurrency:
  group: release-${{ github.ref }}
  cancel-in-progress: true
defaults:
  run:
    shell: bash

jobs:
  build:
    name: Build for ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    permissions:
      contents: read
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    env:
      TARGET: ${{ matrix.target }}
      RUSTUP_TOOLCHAIN: "1.95"
      # So that Windows needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - uses: actions/setup-python@a309ff8b426b58ec0e2a45f0f869d46889d02405 # v6.2.0
        with:
          python-version: "3.13"
      - name: Install Rust and maturin
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
          pip install maturin==1.17.1 "ziglang==0.17.1; sys_platform == 'linux'"
      - name: Test
        run: cargo test --release --locked --target "$TARGET"
      - name: Build the wheel
        run: |
          build=(maturin build --release --target "$TARGET" --out dist)
          # Zig links against glibc 2.17, so that the binary runs on old systems too.
          if [ "$RUNNER_OS" = Linux ]; then build+=(--zig --compatibility manylinux2014); fi
          "${build[@]}"
      - name: Install the wheel and try it
        run: |
          pip install --no-index dist/*.whl
          if [ "$GITHUB_EVENT_NAME" = push ]; then test "$(sumodata --version)" = "sumodata ${GITHUB_REF_NAME#v}"; fi
          cp -R fixtures/sample tried
          sumodata --basho 202602 --offline --data-dir tried
          sumodata verify --data-dir tried
      - name: Pack the same binary with the manual and the sample
        run: |
          name="sumodata-v$(sumodata --version | cut -d ' ' -f 2)-$TARGET"
          mkdir "$name"
          git archive HEAD README.md CHANGELOG.md docs fixtures/sample | tar -x -C "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "$(command -v sumodata.exe)" "$name"
            python -m zipfile --create "dist/$name.zip" "$name"
          else
            cp "$(command -v sumodata)" "$name"
            tar -czf "dist/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@b7c566a772e6b6bfb58ed0dc250532a479d7789f # v6.0.0
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  release:
    name: Attach the files to the release
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write # to make the release
    steps:
      - uses: actions/download-artifact@37930b1c2abaa49bbe596cd826c3c89aef350131 # v7.0.0
        with:
          merge-multiple: true
      - name: Attach them with their checksums
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum sumodata-* > SHA256SUMS
          gh release view "$GITHUB_REF_NAME" > /dev/null 2>&1 ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --notes "CHANGELOG.md has the changes and the upgrade steps."
          gh release upload "$GITHUB_REF_NAME" --clobber sumodata-* SHA256SUMS
