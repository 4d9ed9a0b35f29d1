#!/usr/bin/env bash
# Installs what is missing, builds, and runs psxworld with these arguments. With none, or with options alone, it plays
# the demo; with no display to play on, it renders the tour.
set -euo pipefail
root=$(cd "$(dirname "$0")" && pwd)

"$root/scripts/setup.sh" build
(
    cd "$root"
    [[ -f build/release/build.ninja ]] || cmake --preset release --log-level=WARNING
    cmake --build --preset release --target psxworld
) >&2
psxworld=$root/build/release/bin/psxworld

if (($# == 0)) && [[ -z ${DISPLAY:-}${WAYLAND_DISPLAY:-} && $OSTYPE == linux* ]]; then
    echo "There is no display, so here is the tour."
    exec "$psxworld" render "$root/golden/scenarios/tour.toml" --out "$root/build/tour"
fi
if (($# == 0)) || [[ $1 == --* && $1 != --help && $1 != --version ]]; then
    set -- play "$@"
fi
exec "$psxworld" "$@"
