# shellcheck shell=bash
# Sourced from the project's root. Installs Emscripten, TypeScript and ESLint from conda-forge into build/web/conda, if
# they are not there yet, and puts them on the PATH.
web_tools=$PWD/build/web/conda
if [[ ! -x $web_tools/bin/emcc ]]; then
    if ! command -v micromamba >/dev/null; then
        echo "$0 needs micromamba: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html" >&2
        exit 2
    fi
    micromamba create --yes --quiet --prefix "$web_tools" --channel conda-forge emscripten=4.0.9 typescript=5 eslint
fi
export CONDA_PREFIX=$web_tools PATH=$web_tools/bin:$PATH
