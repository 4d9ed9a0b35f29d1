#!/usr/bin/env bash
# Builds the GPU for AArch64, and holds its NEON rasterizer to the reference under qemu. Works in build/neon.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh build neon
scripts/fetch-sources.sh build/sources

build=build/neon
cxx=aarch64-linux-gnu-g++
cmake -S . -B $build -G Ninja --log-level=WARNING -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_CXX_COMPILER=$cxx -DCMAKE_BUILD_TYPE=Release \
    -DPSXWORLD_LIBRARY_SOURCES=build/sources -DPSXWORLD_UNITY=ON -DPSXWORLD_WERROR=ON -DPSXWORLD_TOOLS=OFF \
    -DPSXWORLD_TESTS=OFF -DPSXWORLD_INSTALL=OFF
cmake --build $build --target psxworld_gpu

# The suite's own target needs the whole toolkit. These tests call none of it, so the linker can drop what does.
printf '#include "tests/%s.cpp"\n' support/main support/locations support/harness gpu/equivalence_test >$build/tests.cpp
$cxx -std=c++20 -I. -Iinclude -DFMT_HEADER_ONLY -DPSXWORLD_{SOURCE,BINARY,SHARED}_DIR="\"$build\"" \
    -ffunction-sections -Wl,--gc-sections -static $build/tests.cpp $build/lib/lib{psxworld_gpu,hwy}.a -o $build/test_gpu

PSXWORLD_REQUIRE_ALL=1 qemu-aarch64 $build/test_gpu --warn NoTests 'SIMD on AArch64 is NEON'
PSXWORLD_REQUIRE_ALL=1 qemu-aarch64 $build/test_gpu --warn NoTests 'SIMD equals *'
