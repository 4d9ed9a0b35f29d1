#!/usr/bin/env bash
# Runs clang-format and clang-tidy on all code, and shellcheck on the scripts. With a regular expression, clang-tidy
# takes only the translation units whose path matches. Needs a configured build/release.
set -euo pipefail
cd "$(dirname "$0")/.."

git ls-files -co --exclude-standard -z '*.cpp' '*.hpp' '*.c' '*.h' | xargs -0 clang-format --dry-run --Werror
git ls-files -co --exclude-standard -z '*.sh' .ci/run | xargs -0 shellcheck -x
run-clang-tidy -quiet -j "${JOBS:-$(nproc)}" -p build/release -extra-arg=-Wno-unknown-warning-option \
    -extra-arg=-Wno-ignored-optimization-argument "${1:-.}"
