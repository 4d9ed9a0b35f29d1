#!/bin/sh
# press_keys.sh PSXWORLD FOLDER: plays in a window on $DISPLAY. It walks, takes screenshots, and quits. It waits for
# each screenshot rather than for a time, so a slow machine gets as far as a fast one.
set -eu
cd "$2"
"$1" play --record run.toml --no-encounters --frames 3000 &
game=$!
trap 'kill $game 2>/dev/null || true' EXIT

xdotool search --sync --onlyvisible --name psxworld mousemove --window %1 50 50 windowfocus --sync
xdotool keydown Up
for number in $(seq -f %03g 40); do
    xdotool key i
    until [ -f "psxworld-$number.png" ]; do
        kill -0 $game
        sleep 0.02
    done
done
xdotool keyup Up
cp psxworld-040.png last.png
sleep 0.2
xdotool key Escape
wait $game
