#!/usr/bin/env bash
# Builds the web page, and leaves its static files in build/web/site. Needs Debian and micromamba. See docs/web.md.
set -euo pipefail
cd "$(dirname "$0")/.."
work=build/web

# The demo world takes seconds to build, so the page downloads it ready made. These settings suit its 4-byte records.
pack_demo() {
    ./run.sh demo build --out "$work/demo" >/dev/null
    for file in "$work"/demo/world/*/*; do
        xz --stdout --lzma2=preset=4,dict=32MiB,lc=0,lp=2 "$file" >"$1/demo/${file##*/}.xz"
    done
}

build_engine() (
    scripts/fetch-sources.sh build/sources
    source scripts/web-tools.sh
    flags="-msimd128 -fwasm-exceptions"
    emcmake cmake -S . -B "$work/engine" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_{C,CXX}_FLAGS="$flags" -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O2 -DNDEBUG" \
        -DPSXWORLD_LIBRARY_SOURCES=build/sources -DPSXWORLD_UNITY=ON -DPSXWORLD_WERROR="${PSXWORLD_WERROR:-OFF}" \
        -DPSXWORLD_{TESTS,INSTALL,SDL,CONSOLE_PROGRAMS}=OFF
    cmake --build "$work/engine" --target psxworld_engine
    cp "$work/engine/bin/engine.js" "$1"
    # A plain web server compresses nothing, so the page unpacks this itself. The name hides it from a server that would.
    gzip --best --no-name --stdout "$work/engine/bin/engine.wasm" >"$1/engine.bin"

    for license in LICENSE build/sources/licenses/*.txt "$web_tools"/lib/emscripten-*/{LICENSE,system/lib/libc/musl/COPYRIGHT}; do
        printf '======== %s\n\n' "${license##*/}"
        cat "$license"
    done >"$1/licenses.txt"
)

scripts/setup.sh build web
site=$work/site.new
rm -rf "$site"
mkdir -p "$site/demo"
pack_demo "$site"
build_engine "$site"
cp platform/web/*.{html,css,js,svg} golden/scenarios/tour.toml "$site"
rm -rf "$work/site"
mv "$site" "$work/site"
echo "The page is in $work/site. To try it: python3 -m http.server --bind 127.0.0.1 --directory $work/site"
