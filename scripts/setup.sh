#!/usr/bin/env bash
# Installs what is missing from the named groups of packages.txt, on Debian or Ubuntu. Elsewhere it lists the packages.
# It also names each package that this system lacks or has too old.
set -euo pipefail

packages=()
declare -A least
while read -r group package version; do
    if [[ " $* " == *" $group "* ]]; then
        packages+=("$package")
        least[$package]=$version
    fi
done <"$(dirname "$0")/packages.txt"

# Prints each package with its least version, less Debian's epoch.
list_packages() {
    for package; do
        echo "  $package${least[$package]:+ ${least[$package]#*:} or later}"
    done
}

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "psxworld needs your system's equivalents of these Debian packages:" >&2
    list_packages "${packages[@]}" >&2
    exit 0
fi

declare -A installed
read_installed_versions() {
    local status package version
    while read -r status package version; do
        [[ $status != installed ]] || installed[$package]=$version
    done <<<"$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Version}\n' "${packages[@]}" 2>/dev/null)"
}

read_installed_versions
missing=()
for package in "${packages[@]}"; do
    [[ -n ${installed[$package]:-} ]] || missing+=("$package")
done

if ((${#missing[@]} > 0)); then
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
    offered=()
    for package in "${missing[@]}"; do
        if [[ -n $(apt-cache madison "$package") ]]; then
            offered+=("$package")
        fi
    done
    "${as_root[@]}" apt-get install -qq -y --no-install-recommends "${offered[@]}" >&2
    read_installed_versions
fi

lacking=()
for package in "${packages[@]}"; do
    dpkg --compare-versions "${installed[$package]:-}" ge "${least[$package]:-0~}" || lacking+=("$package")
done
if ((${#lacking[@]} > 0)); then
    # The build is still tried, because the user may have installed these in another way.
    {
        echo "This system lacks these packages, or has them too old:"
        list_packages "${lacking[@]}"
        echo "The build will fail unless you install them yourself. Debian 12 and later have them all."
    } >&2
fi
