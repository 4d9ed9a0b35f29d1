#!/usr/bin/env bash
# Cross-builds build/windows/bin/psxworld.exe, and packs it with all that it needs as build/windows/psxworld-windows.zip.
# Needs Debian. See docs/windows.md.
set -euo pipefail
cd "$(dirname "$0")/.."
work=build/windows

build_program() {
    scripts/fetch-sources.sh build/sources
    # With the program at the top of its installation, it looks for the PlayStation programs in share/ beside itself.
    cmake -S . -B "$work" -G Ninja --log-level=WARNING --no-warn-unused-cli --toolchain cmake/windows-toolchain.cmake \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_INSTALL_BINDIR=. \
        -DPSXWORLD_LIBRARY_SOURCES=build/sources -DPSXWORLD_UNITY=ON -DPSXWORLD_WERROR="${PSXWORLD_WERROR:-OFF}" \
        -DPSXWORLD_{TESTS,INSTALL,CONSOLE_PROGRAMS}=OFF
    cmake --build "$work" --target psxworld
}

# `psxworld disc` needs these. They are the same for every host, so the native build makes them.
add_console_programs() {
    [[ -f build/release/build.ninja ]] || cmake --preset release --log-level=WARNING
    cmake --build --preset release --target ps1_programs
    install -D -m 644 -t "$work/bin/share/psxworld/ps1" build/release/share/psxworld/ps1/{boot.rom,world.exe}
}

add_licenses() {
    mkdir "$1"
    cp build/sources/licenses/*.txt "$1"
    cp /usr/share/doc/mingw-w64-common/copyright "$1/mingw-w64.txt"
    cp /usr/share/doc/gcc-mingw-w64-base/copyright "$1/gcc-runtime.txt"
    # Debian's files only name the well-known licenses.
    for license in /usr/share/common-licenses/*; do
        if grep -qE "$license\.?([^-.0-9]|$)" "$1"/*.txt; then
            cp "$license" "$1/${license##*/}.txt"
        fi
    done
    {
        echo "The libraries are built from these Debian source packages, which https://snapshot.debian.org keeps:"
        head -qn 1 build/sources/*/debian/changelog | cut -d ' ' -f 1,2
    } >"$1/SOURCES.txt"
}

pack() {
    local folder=$work/pack/psxworld
    rm -rf "$work/pack"
    mkdir -p "$folder"
    cp -R "$work"/bin/{psxworld.exe,*.dll,share} docs README.md "$folder"
    x86_64-w64-mingw32-strip --preserve-dates "$folder"/*.{exe,dll}
    cp LICENSE "$folder/LICENSE.txt"
    cp golden/scenarios/tour.toml "$folder/share/psxworld"
    add_licenses "$folder/licenses"
    (cd "$work/pack" && zip -qrX psxworld.zip psxworld)
    mv "$work/pack/psxworld.zip" "$work/psxworld-windows.zip"
    rm -r "$work/pack"
}

scripts/setup.sh build windows
build_program
add_console_programs
pack
echo "The program is $work/bin/psxworld.exe, and $work/psxworld-windows.zip has all that it needs."
