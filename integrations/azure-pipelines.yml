# Steps that fetch one release of vmsslint, check its sum, and report its findings.
# A template cannot run the files beside it, so its scripts are inline. Parameters reach them only
# through the environment, so that no shell reads them as code. A task takes every variable whose
# name starts with `INPUT_` for its own, and hides it from its script.
parameters:
  # The URL that has a folder such as `v0.1.0` for each release.
  - { name: releases, type: string }
  - { name: version, type: string, default: 0.1.0 }
  # The sum of the agent's archive. By default, the one in the release's SHA256SUMS.
  - { name: sha256, type: string, default: "" }
  # The folders and files to check, and more arguments of `vmsslint check`: one on each line.
  - { name: paths, type: string, default: "" }
  - { name: arguments, type: string, default: "" }
  # The revision to compare with, or `none`. By default, a pull request's base.
  - { name: beforeRef, type: string, default: "" }
  - { name: newOnly, type: boolean, default: false }
  - { name: workingDirectory, type: string, default: $(Build.SourcesDirectory) }

steps:
  - bash: |
      set -euo pipefail
      fail() { echo "##vso[task.logissue type=error]$1" && exit 2; }
      fetch() { curl --silent --show-error --fail --location --retry 3 --max-time 300 --url "$1"; }
      sha256() { if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi; }

      version=${VMSSLINT_VERSION#v}
      [[ $version =~ ^[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.]+)?$ ]] ||
        fail "The version must name one release, such as 0.1.0."
      release=${VMSSLINT_RELEASES%/}/v$version

      case $AGENT_OS-$AGENT_OSARCHITECTURE in
        Linux-X64) target=x86_64-unknown-linux-gnu ;;
        Linux-ARM64) target=aarch64-unknown-linux-gnu ;;
        Darwin-X64) target=x86_64-apple-darwin ;;
        Darwin-ARM64) target=aarch64-apple-darwin ;;
        Windows_NT-X64 | Windows_NT-ARM64) target=x86_64-pc-windows-msvc ;;
        *) fail "There is no release for $AGENT_OS on $AGENT_OSARCHITECTURE." ;;
      esac
      archive=vmsslint-$version-$target.tar.gz

      folder=$(mktemp -d "$AGENT_TEMPDIRECTORY/vmsslint.XXXXXX")
      cd "$folder"
      fetch "$release/$archive" >"$archive" || fail "Cannot download $archive."
      expected=$(tr A-F a-f <<<"${VMSSLINT_SHA256:-}")
      if [ -z "$expected" ]; then
        expected=$(fetch "$release/SHA256SUMS" | awk -v name="$archive" '$2 == name { print $1 }') ||
          fail "Cannot download SHA256SUMS."
      fi
      [ "$(sha256 <"$archive" | cut -d ' ' -f 1)" = "$expected" ] ||
        fail "$archive does not have the expected SHA-256 sum."
      tar -xzf "$archive"
      echo "##vso[task.prependpath]$folder"
    displayName: Install vmsslint
    env:
      VMSSLINT_RELEASES: ${{ parameters.releases }}
      VMSSLINT_VERSION: ${{ parameters.version }}
      VMSSLINT_SHA256: ${{ parameters.sha256 }}

  - bash: |
      set -euo pipefail
      arguments=()
      add_lines() {
        local line
        while read -r line; do
          line=${line%$'\r'}
          [ -z "$line" ] || arguments+=("$line")
        done <<<"$1"
      }

      # The build of a pull request checks out its merge commit.
      before=${VMSSLINT_BEFORE_REF:-}
      if [[ -z $before && $BUILD_SOURCEBRANCH = refs/pull/*/merge ]]; then
        before='HEAD^'
        git rev-parse --quiet --verify "$before" >/dev/null ||
          echo "##vso[task.logissue type=error]The base is missing. Check out with 'fetchDepth: 2'."
      fi
      if [[ -n $before && $before != none ]]; then
        arguments+=("--before-ref=$before")
        [[ $VMSSLINT_NEW_ONLY != [Tt]rue ]] || arguments+=(--new-only)
      fi
      add_lines "${VMSSLINT_ARGUMENTS:-}"
      arguments+=(--)
      add_lines "${VMSSLINT_PATHS:-}"

      report=$(mktemp -d "$AGENT_TEMPDIRECTORY/vmsslint.XXXXXX")/vmsslint.md
      vmsslint check --format=markdown "${arguments[@]}" >"$report" 2>/dev/null || true
      [ ! -s "$report" ] || echo "##vso[task.uploadsummary]$report"
      vmsslint check --format=azure-pipelines "${arguments[@]}"
    displayName: Check scale sets
    workingDirectory: ${{ parameters.workingDirectory }}
    env:
      VMSSLINT_PATHS: ${{ parameters.paths }}
      VMSSLINT_ARGUMENTS: ${{ parameters.arguments }}
      VMSSLINT_BEFORE_REF: ${{ parameters.beforeRef }}
      VMSSLINT_NEW_ONLY: ${{ parameters.newOnly }}
