#!/usr/bin/env bash
# fuzz.sh [SECONDS [TARGET...]] builds the fuzzer and runs each target, or all, for that long (default 300).
# The inputs that it learns, its logs and any failing input are kept under build/fuzz.
set -euo pipefail
cd "$(dirname "$0")/.."

seconds=${1:-300}
shift || true
scripts/setup.sh build sanitize
cmake --preset fuzz >/dev/null
cmake --build --preset fuzz
fuzzer=build/fuzz/bin/psxworld_fuzz
[ $# -gt 0 ] || mapfile -t all < <("$fuzzer")

status=0
for target in "${@:-${all[@]}}"; do
    corpus=build/fuzz/corpus/$target
    log=build/fuzz/$target.log
    mkdir -p "$corpus"
    if "$fuzzer" --target="$target" --seed-into="$corpus" "$corpus" -max_total_time="$seconds" -timeout=20 \
        -malloc_limit_mb=256 -artifact_prefix="build/fuzz/$target-" >"$log" 2>&1; then
        echo "$target: $(tail -n 1 "$log")"
    else
        echo "$target: FAILED, see $log"
        status=1
    fi
done
exit $status
