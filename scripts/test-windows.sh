#!/usr/bin/env bash
# Tests the zip of scripts/build-windows.sh under Wine, and runs clang-tidy on the sources that only Windows compiles.
# Needs a finished build/release to compare with. Arguments go to Python's unittest: scripts/test-windows.sh -k golden
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh wine
/usr/bin/python3 -B tests/windows/test_windows.py "$@"
