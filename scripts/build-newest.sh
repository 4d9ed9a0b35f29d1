#!/usr/bin/env bash
# Compiles everything with the newest GCC, fmt, Catch2 and Highway that conda-forge has, and runs the GPU's captures. The
# other libraries are the system's. Needs micromamba, and works in build/newest.
set -euo pipefail
cd "$(dirname "$0")/.."

if ! command -v micromamba >/dev/null; then
    echo "$0 needs micromamba: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html" >&2
    exit 2
fi
prefix=$PWD/build/newest/conda
[[ -d $prefix ]] || micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge gxx fmt catch2 libhwy
micromamba list --prefix "$prefix" | grep -E '^ +(gxx|fmt|catch2|libhwy) '

# conda-forge's compiler brings a C library of its own, which is too old for the system's libraries to link with.
multiarch=$(g++ -print-multiarch)
system_libc="--sysroot=/ -B/usr/lib/$multiarch -idirafter /usr/include/$multiarch"
# With -march=native, Highway's baseline is the best instruction set of this CPU, as in a user's own build.
cmake -S . -B build/newest -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=None -DPSXWORLD_UNITY=ON \
    -DPSXWORLD_WERROR=ON -DPSXWORLD_CONSOLE_PROGRAMS=OFF -DCMAKE_PREFIX_PATH="$prefix" \
    -DCMAKE_C_COMPILER="$prefix/bin/gcc" -DCMAKE_C_FLAGS="$system_libc" \
    -DCMAKE_CXX_COMPILER="$prefix/bin/g++" -DCMAKE_CXX_FLAGS="$system_libc -march=native" \
    -DCMAKE_EXE_LINKER_FLAGS="-Wl,-rpath,$prefix/lib,-rpath-link,/usr/lib/$multiarch"
linked=(psxworld test_gpu)
cmake --build build/newest --target "${linked[@]}"
build/newest/bin/test_gpu 'all *'

# The other tests are not run here, so they need no machine code, which saves half of their time.
compilations() { ninja -t commands "$@" | grep -F ' -c '; }
cd build/newest
compilations all | grep -vxFf <(compilations "${linked[@]}") | sed 's/$/ -fsyntax-only/' |
    xargs -d '\n' -n 1 -P "$(nproc)" sh -c
