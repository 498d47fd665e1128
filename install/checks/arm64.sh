#!/bin/bash
# Runs the quick tests on arm64 under emulation, with Debian Bookworm's Python, OpenCV, numpy and Pillow.
set -euo pipefail

# shellcheck source=install/checks/roots.sh
. "$(dirname "$0")/roots.sh"

root=$roots/bookworm-arm64
if [[ ! -d $root ]]; then
    step "Unpacking Debian Bookworm for arm64"
    # Only unpacked, so that nothing has to be registered with this machine's kernel.
    mmdebstrap --quiet --variant=extract --architectures=arm64 \
        --include=python3,python3-opencv,python3-numpy,python3-pil,python3-yaml bookworm "$scratch/new"
    mv "$scratch/new" "$root"
fi

step "Fetching the other dependencies for arm64"
python3 "$project/install/requirements.py" wanted >"$scratch/wanted.txt"
pip=(python3 -m pip --quiet --disable-pip-version-check)
# One has no wheel, and pip cannot build for another processor; but it is only a font.
"${pip[@]}" wheel --no-deps --wheel-dir "$scratch/wheels" font-roboto "$project"
"${pip[@]}" install --target "$scratch/site" --python-version 3.11 --only-binary :all: --find-links "$scratch/wheels" \
    --platform manylinux2014_aarch64 --platform manylinux_2_28_aarch64 \
    -r "$scratch/wanted.txt" pytest hypothesis playwright axe-playwright-python
rm -rf "$scratch"/site/{PIL,pillow-*,pillow.libs,numpy*}
unzip -q "$scratch"/wheels/dicetray-*.whl '*.dist-info/*' -d "$scratch/site"

step "Testing"
# ONNX Runtime picks its routines by this file, and crashes on that of another kind of processor.
mkdir -p "$root/proc"
for ((core = 0; core < $(nproc --all); core++)); do
    printf 'processor\t: %s\nFeatures\t: fp asimd evtstrm crc32 cpuid\nCPU implementer\t: 0x41\n' "$core"
    printf 'CPU architecture: 8\nCPU variant\t: 0x0\nCPU part\t: 0xd08\nCPU revision\t: 3\n\n'
done >"$root/proc/cpuinfo"
libraries=$root/usr/lib/aarch64-linux-gnu
cd "$project"
# Unpacking does not make the links to BLAS and LAPACK.
# A Pi 4's processor lacks instructions that some wheels have been built with.
qemu-aarch64-static -cpu cortex-a72 -L "$root" -E LD_LIBRARY_PATH="$libraries/blas:$libraries/lapack:$libraries:$root/usr/lib" \
    -E PYTHONHOME="$root/usr" -E PYTHONPATH="$scratch/site" -E PYTHONPYCACHEPREFIX="$roots/arm64-bytecode" \
    "$root/usr/bin/python3.11" -m pytest -q -p no:cacheprovider -m "not slow and not browser and not real" "$@"
