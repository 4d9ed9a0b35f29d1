#!/usr/bin/env bash
# Runs clang-format and clang-tidy on all code, and shellcheck on the scripts. With a regular expression, clang-tidy
# takes only the host's translation units whose path matches. Needs a finished build/release.
set -euo pipefail
cd "$(dirname "$0")/.."

# Version 22 passes over system headers, which makes it over twice as quick as Debian's default. GCC 12's stable_sort
# calls a deprecated function; the compilers still report any that we call.
version=22
tidy() {
    "run-clang-tidy-$version" -quiet -j "${JOBS:-$(nproc)}" -extra-arg=-Wno-unknown-warning-option \
        -extra-arg=-Wno-deprecated-declarations \
        -extra-arg=-Wno-ignored-optimization-argument -extra-arg=-Wno-unused-command-line-argument "$@"
}

git ls-files -co --exclude-standard -z '*.cpp' '*.hpp' '*.c' '*.h' | xargs -0 clang-format --dry-run --Werror
git ls-files -co --exclude-standard -z '*.sh' .ci/run | xargs -0 shellcheck -x
tidy -p build/release "${1:-.}"
(($# == 0)) || exit 0

# The console's own code. Clang has no MIPS I, and MIPS II reads the same. Its addresses are numbers by nature, and
# without thread-safe statics clang-tidy takes a template's constants for variables.
tidy -p build/release/ps1 -extra-arg=--target=mipsel-linux-gnu -extra-arg=-march=mips2 \
    -extra-arg=-fthreadsafe-statics -checks=-performance-no-int-to-ptr 'platform/ps1/.*\.c(pp|xx)$'

# The projects that the packaging tests build.
mapfile -t includes < <(printf -- '-I%s\n' build/release/include/*)
git ls-files -z 'tests/packaging/consumers/*.cpp' |
    xargs -0 -I{} "clang-tidy-$version" -quiet {} -- -std=c++20 "${includes[@]}"
git ls-files -z 'tests/packaging/consumers/*.c' |
    xargs -0 -I{} "clang-tidy-$version" -quiet {} -- "${includes[@]}"
