#!/usr/bin/env bash
# Renders the README's gallery anew, as docs/gallery.png.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh gallery
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

pictures=()
for shot in tour:40 tour:400 dusk:30 train:260 ragnarok:160 dismount-refused:100 snow:70 riddle-right:70 night:30; do
    scenario=${shot%:*}
    ./run.sh render "golden/scenarios/$scenario.toml" --out "$work/$scenario" >/dev/null
    pictures+=("$(printf '%s/%s/frame-%05d.png' "$work" "$scenario" "${shot#*:}")")
done
for row in 0 1 2; do
    convert "${pictures[@]:3*row:3}" +append "$work/row-$row.png"
done
convert "$work"/row-?.png -append -strip PNG24:docs/gallery.png
echo "wrote docs/gallery.png"
