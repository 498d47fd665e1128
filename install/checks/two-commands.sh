#!/bin/bash
# Runs `make test` and `make run` as an ordinary user, in a throwaway Debian with only Python, venv and make.
# Any arguments are for pytest.
set -euo pipefail

# shellcheck source=install/checks/roots.sh
. "$(dirname "$0")/roots.sh"

make_root "${SUITE:-bookworm}"
inside bash -ec '
    apt-get -qq update && apt-get -qq install -y --no-install-recommends make python3 python3-venv
    rm -r /var/lib/apt/lists/*
    useradd --create-home maker && chown -R maker /src' >/dev/null
chmod 1777 "$root/dev/shm"
as_maker=(setpriv --reuid maker --regid maker --clear-groups env --chdir /src HOME=/home/maker)

step "make test"
inside "${as_maker[@]}" make test ARGS="$*"
step "make run"
# shellcheck disable=SC2016
inside "${as_maker[@]}" bash -c 'grep -m 1 "The virtual tray is at" <(make run ARGS="--port 0")'
