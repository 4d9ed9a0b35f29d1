#!/usr/bin/env bash
# Runs clang-format and clang-tidy on all code, and the scripts' linters on those. With a regular expression, clang-tidy
# takes only the host's translation units whose path matches. Needs a finished build/release.
set -euo pipefail
cd "$(dirname "$0")/.."

# Version 22 passes over system headers, which makes it over twice as quick as Debian's default. GCC 12's stable_sort
# calls a deprecated function; the compilers still report any that we call.
version=22
tidy() {
    "run-clang-tidy-$version" -quiet -j "${JOBS:-$(nproc)}" -extra-arg=-Wno-unknown-warning-option \
        -extra-arg=-Wno-deprecated-declarations -extra-arg=-Wno-ignored-gch \
        -extra-arg=-Wno-ignored-optimization-argument -extra-arg=-Wno-unused-command-line-argument "$@"
}

git ls-files -co --exclude-standard -z '*.cpp' '*.hpp' '*.c' '*.h' | xargs -0 clang-format --dry-run --Werror
git ls-files -co --exclude-standard -z '*.sh' .ci/run | xargs -0 shellcheck -x
git ls-files -co --exclude-standard -z '*.py' | xargs -0 flake8 --max-line-length 120
git ls-files -co --exclude-standard -z '*.py' ':!tests/web' | xargs -0 mypy --strict --cache-dir build/mypy

# Prints a pattern for each unit that the build in the folder $1 compiles. Its compile_commands.json also lists the
# files inside the unity units, for editors, and those would take several times as long.
built_units() {
    ninja -C "$1" -t commands all | sed -nE 's/.* -c ([^ ]+\.(c|cpp|cxx))$/\1$/p' | grep -v precompiled_ | grep -E "${2:-.}"
}

# Parsing is most of clang-tidy's time. Clang cannot read GCC's precompiled headers, but takes its own from beside them.
# They are removed again, because another version of Clang, such as an editor's, would refuse them.
trap 'find build/release -name cmake_pch.hxx.pch -delete' EXIT
ninja -C build/release -t commands all |
    sed -nE "s|^[^ ]+ (.*) -include ([^ ]+) .*\.gch -c .*|clang++-$version \1 -w -fpch-instantiate-templates \2 -o \2.pch|p" |
    xargs -d '\n' -n 1 -P "${JOBS:-$(nproc)}" sh -c

mapfile -t units < <(built_units build/release "${1:-}")
tidy -p build/release "${units[@]}"
(($# == 0)) || exit 0

# The console's own code. Clang has no MIPS I, and MIPS II reads the same. Its addresses are numbers by nature, and
# without thread-safe statics clang-tidy takes a template's constants for variables.
mapfile -t units < <(built_units build/release/ps1 platform/ps1/)
tidy -p build/release/ps1 -extra-arg=--target=mipsel-linux-gnu -extra-arg=-march=mips2 \
    -extra-arg=-fthreadsafe-statics -checks=-performance-no-int-to-ptr "${units[@]}"

# The projects that the packaging tests build.
git ls-files -z 'tests/packaging/consumers/*.cpp' |
    xargs -0 -I{} "clang-tidy-$version" -quiet {} -- -std=c++20 -Iinclude
git ls-files -z 'tests/packaging/consumers/*.c' |
    xargs -0 -I{} "clang-tidy-$version" -quiet {} -- -Iinclude
