#!/bin/bash
# Runs the pin drivers against the real lgpio, over a stand-in for the kernel's GPIO chips. Needs gcc.
set -euo pipefail

project=$(readlink -f "$(dirname "$0")/../..")
python=${PYTHON:-$project/.venv-dev/bin/python}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" # lgpio makes a pipe in the working directory

"$python" -m pip install --quiet --disable-pip-version-check --only-binary :all: --target site lgpio
gcc -shared -fPIC -Wall -Werror -o chip.so "$project/install/checks/chip.c"
LD_PRELOAD=$scratch/chip.so STAND_IN_PI=$scratch/pi PYTHONPATH=$project:$scratch/site \
    "$python" "$project/install/checks/real_lgpio.py"
