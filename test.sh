#!/usr/bin/env bash
# Installs what is missing, builds, and runs every test. Arguments go to ctest: ./test.sh -R gpu
# With --sanitize first, it does so under AddressSanitizer and UndefinedBehaviorSanitizer.
set -euo pipefail
cd "$(dirname "$0")"

preset=release
groups=(build test)
if [[ ${1:-} == --sanitize ]]; then
    preset=sanitize
    groups+=(sanitize)
    shift
fi

scripts/setup.sh "${groups[@]}"
cmake --preset "$preset" --log-level=WARNING ${PSXWORLD_WERROR:+-DPSXWORLD_WERROR=ON}
cmake --build --preset "$preset"
status=0
ctest --preset "$preset" --parallel "$(getconf _NPROCESSORS_ONLN)" --no-tests=error "$@" || status=$?
scripts/list-skipped.sh "build/$preset/Testing/Temporary/LastTest.log"
exit $status
