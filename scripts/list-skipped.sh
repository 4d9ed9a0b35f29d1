#!/usr/bin/env bash
# list-skipped.sh LOG says what the tests in a CTest log lacked, so that a green run is not taken for a whole one.
set -euo pipefail

[[ -f $1 ]] || exit 0
sed -n 's/.*SKIPPED: this test needs //p' "$1" | sort | uniq -c |
    sed -E 's/^ *([0-9]+) (.*)/NOT CHECKED: \1 of the tests skipped for want of \2/'
