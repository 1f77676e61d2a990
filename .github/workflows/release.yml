# Tests, builds and verifies the installers, then attaches them to a draft release.
# Each installer is signed when its secrets are set, and is unsigned otherwise:
#   Windows     WINDOWS_SIGN_COMMAND, for a key in a service, whose tool needs a step of its own to install it;
#               or WINDOWS_CERTIFICATE (a .pfx in base64), WINDOWS_CERTIFICATE_PASSWORD
#   macOS       MACOS_CERTIFICATE (a .p12 in base64), MACOS_CERTIFICATE_PASSWORD, MACOS_IDENTITY
#   Notarising  APPLE_ID, APPLE_TEAM_ID, APPLE_APP_PASSWORD
# Set the variable WINDOWS_TIMESTAMP_SERVER too, or the signature ends with its certificate.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions: {}

concurrency:
  group: release

defaults:
  run:
    shell: bash

env:
  PYTHON_VERSION: "3.12"
  PYTHONUTF8: "1"

jobs:
  version:
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    permissions:
      contents: read
    outputs:
      tag: ${{ steps.version.outputs.tag }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check the tag against the app's version
        id: version
        run: |
          tag="v$(python3 -c 'import mapapp; print(mapapp.__version__)')"
          if [[ "$GITHUB_REF_TYPE" == tag && "$GITHUB_REF_NAME" != "$tag" ]]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but mapapp/__init__.py makes it $tag."
            exit 1
          fi
          echo "tag=$tag" >> "$GITHUB_OUTPUT"

  test:
    needs: version
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ env.PYTHON_VERSION }}
      - name: Give Qt's offscreen platform some fonts
        if: runner.os == 'Windows'
        run: echo 'QT_QPA_FONTDIR=C:\Windows\Fonts' >> "$GITHUB_ENV"
      - run: python packaging/start.py --test
      - name: Test the window again with a Mac's keys and menus
        if: runner.os == 'Linux'
        run: python packaging/start.py --test tests/ui --mac --numprocesses=auto

  windows:
    needs: version
    runs-on: windows-2025
    timeout-minutes: 60
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ env.PYTHON_VERSION }}
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - name: Install NSIS
        run: |
          choco install nsis --yes --no-progress
          echo 'C:\Program Files (x86)\NSIS' >> "$GITHUB_PATH"
      - name: Build and verify
        # Git's bash would put its own tar and link ahead of the system's.
        shell: pwsh
        env:
          WINDOWS_SIGN_COMMAND: ${{ secrets.WINDOWS_SIGN_COMMAND }}
          WINDOWS_CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE }}
          WINDOWS_CERTIFICATE_PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
          WINDOWS_TIMESTAMP_SERVER: ${{ vars.WINDOWS_TIMESTAMP_SERVER }}
        run: python packaging/build.py windows --verify
      - uses: actions/upload-artifact@v6
        with:
          name: installer-windows
          path: dist/*.exe
          if-no-files-found: error

  macos:
    needs: version
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: macos-15, arch: arm64 }
          - { os: macos-15-intel, arch: x86_64 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    permissions:
      contents: read
    env:
      ARCH: ${{ matrix.arch }}
      SIGNING: ${{ secrets.MACOS_CERTIFICATE != '' }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ env.PYTHON_VERSION }}
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - name: Import the signing certificate
        if: env.SIGNING == 'true'
        env:
          MACOS_CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          MACOS_CERTIFICATE_PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
          MACOS_IDENTITY: ${{ secrets.MACOS_IDENTITY }}
        run: |
          : "${MACOS_IDENTITY:?Set this secret to the name on the certificate.}"
          keychain="$RUNNER_TEMP/signing.keychain-db"
          certificate="$RUNNER_TEMP/signing.p12"
          password="$(openssl rand -hex 24)"
          trap 'rm -f "$certificate"' EXIT
          printf '%s' "$MACOS_CERTIFICATE" | base64 --decode > "$certificate"
          security create-keychain -p "$password" "$keychain"
          security set-keychain-settings -lut 7200 "$keychain"
          security unlock-keychain -p "$password" "$keychain"
          security import "$certificate" -k "$keychain" -f pkcs12 -P "$MACOS_CERTIFICATE_PASSWORD" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -s -k "$password" "$keychain" > /dev/null
          security list-keychains -d user -s "$keychain" login.keychain-db
      - name: Build and verify
        env:
          MACOS_IDENTITY: ${{ secrets.MACOS_IDENTITY }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
          APPLE_APP_PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
        run: python packaging/build.py macos --arch "$ARCH" --verify
      - name: Remove the keychain
        if: always() && env.SIGNING == 'true'
        run: security delete-keychain "$RUNNER_TEMP/signing.keychain-db"
      - uses: actions/upload-artifact@v6
        with:
          name: installer-macos-${{ matrix.arch }}
          path: dist/*.dmg
          if-no-files-found: error

  # The one job that can write runs none of the project's code.
  draft:
    needs: [version, test, windows, macos]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: installer-*
          merge-multiple: true
          path: dist
      - name: Attach the installers to a draft release
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ needs.version.outputs.tag }}
        run: |
          sha256sum -- *.exe *.dmg > SHA256SUMS.txt
          case "$(gh release view "$TAG" --json isDraft --jq .isDraft || true)" in
            true) gh release edit "$TAG" --target "$GITHUB_SHA" ;;
            false) echo "::error::$TAG is already published. Raise the version."; exit 1 ;;
            *) gh release create "$TAG" --draft --target "$GITHUB_SHA" --title "mapapp ${TAG#v}" --generate-notes ;;
          esac
          gh release upload "$TAG" ./* --clobber
