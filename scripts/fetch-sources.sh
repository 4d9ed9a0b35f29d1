#!/usr/bin/env bash
# Usage: fetch-sources.sh DIR
# Puts the sources of the libraries into DIR, for a cross build: see cmake/source_libraries/CMakeLists.txt. They are the
# source packages of this Debian release. apt keeps its state in DIR, so this needs no root and changes nothing else.
set -euo pipefail

sources=(elfutils libsdl2 nettle libzstd xz-utils highway giflib fmtlib zlib libcsv libdeflate libfixmath libspng lz4 xxhash)
# Libraries that are all headers are copied from their installed packages.
declare -A headers=([libcli11-dev]=CLI [nlohmann-json3-dev]=nlohmann [libtomlplusplus-dev]=toml++ [libtinygltf-dev]=tiny_gltf.h)

mkdir -p "${1:?usage: fetch-sources.sh DIR}"/{headers,licenses}
cd "$1"
exec 9>lock
flock 9

for package in "${!headers[@]}"; do
    cp -Rpu "/usr/include/${headers[$package]}" headers/
    cp -pu "/usr/share/doc/$package/copyright" "licenses/${package%-dev}.txt"
done

missing=()
for source in "${sources[@]}"; do
    [[ -d $source ]] || missing+=("$source")
done
((${#missing[@]} > 0)) || exit 0

echo "Fetching the sources of ${missing[*]}" >&2
rm -rf apt
mkdir -p apt/{lists/partial,cache}
# Only the release's own suite is asked, so that the versions change as seldom as they can.
# shellcheck disable=SC2016 # apt expands these
apt-get indextargets --format '$(ORIGIN) $(CODENAME) deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
    'Created-By: Packages' 'Component: main' | sed -n 's/^Debian [a-z]* //p' | sort -u >apt/sources.list
if [[ ! -s apt/sources.list ]]; then
    echo "apt knows no Debian archive. This needs Debian, and 'apt-get update' to have run." >&2
    exit 2
fi
cat >apt/apt.conf <<END
Dir::Etc::SourceList "$PWD/apt/sources.list";
Dir::Etc::SourceParts "/dev/null";
Dir::State::Lists "$PWD/apt/lists";
Dir::Cache "$PWD/apt/cache";
APT::Sandbox::User "$(id -un)";
Acquire::Retries "3";
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
END
cd apt
apt-get -qq -c apt.conf update
apt-get -qq -c apt.conf source --download-only --only-source "${missing[@]}" >/dev/null

# A folder gets its name only when it is whole. apt has checked the files already.
# shellcheck disable=SC2016 # the inner shell expands these
printf '%s\n' "${missing[@]}" | xargs -P "$(nproc)" -n 1 sh -ec '
    dpkg-source -q --no-check --no-copy -x "$0"_*.dsc "$0" >/dev/null
    cp "$0/debian/copyright" "../licenses/$0.txt"
    mv "$0" ..'
cd ..
rm -rf apt
