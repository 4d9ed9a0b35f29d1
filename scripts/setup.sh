#!/usr/bin/env bash
# Installs what is missing from the named groups of packages.txt, on Debian or Ubuntu. Elsewhere it lists them.
set -euo pipefail

packages=()
while read -r group package; do
    if [[ " $* " == *" $group "* ]]; then
        packages+=("$package")
    fi
done <"$(dirname "$0")/packages.txt"

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "psxworld needs your system's equivalents of these Debian packages: ${packages[*]}" >&2
    exit 0
fi

missing=()
for package in "${packages[@]}"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
        missing+=("$package")
    fi
done
((${#missing[@]} > 0)) || exit 0

echo "Installing ${missing[*]}" >&2
as_root=(env DEBIAN_FRONTEND=noninteractive)
if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
        echo "As root, run: apt-get install ${missing[*]}" >&2
        exit 2
    fi
    as_root=(sudo "${as_root[@]}")
fi
"${as_root[@]}" apt-get update -qq >&2
"${as_root[@]}" apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2
