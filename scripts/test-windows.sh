#!/usr/bin/env bash
# Lints the sources that only Windows compiles, and tests the zip under Wine. Arguments go to unittest:
# test-windows.sh Desktop -k disc. Needs scripts/build-windows.sh and ./test.sh to have run.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh lint wine

# Clang does not find the C++ headers of Debian's MinGW-w64 by itself.
headers=$(x86_64-w64-mingw32-g++-posix -print-file-name=include/c++)
clang-tidy-22 -quiet platform/files/windows/*.cpp tools/console/windows_commands.cpp -- \
    --target=x86_64-w64-mingw32 -isystem"$headers"{,/x86_64-w64-mingw32,/backward} \
    -std=c++20 -I. -Iinclude -isystembuild/sources/{xxhash,fmtlib/include}

/usr/bin/python3 -B tests/windows/test_windows.py "$@"
