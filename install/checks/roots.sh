# shellcheck shell=bash
# Throwaway Debian roots for the checks in this folder, which change nothing outside them.
# Set DICETRAY_ROOTS to a folder to keep the clean roots there between runs.

project=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
# shellcheck source=install/common.sh
. "$project/install/common.sh"
require_root

scratch=$(mktemp -d)
trap 'rm -rf --one-file-system "$scratch"' EXIT
roots=${DICETRAY_ROOTS:-$scratch}
root=$scratch/root
mkdir -p "$roots"

failed=false
expect() {
    local claim=$1
    shift
    # shellcheck disable=SC2034
    if "$@"; then echo "ok: $claim"; else echo "NOT SO: $claim" && failed=true; fi
}

# Makes $root a clean Debian of the given suite, with the project in /src.
make_root() {
    local base=$roots/$1-base
    step "Making a clean Debian $1"
    if [[ ! -d $base ]]; then
        debootstrap --variant=minbase --include=systemd,systemd-sysv,ca-certificates "$1" "$scratch/new" >/dev/null
        mv "$scratch/new" "$base"
    fi
    cp -a "$base" "$root"
    printf '#!/bin/sh\nexit 101\n' | install -m 755 /dev/stdin "$root/usr/sbin/policy-rc.d" # start no daemons
    echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/quick"
    # The root reaches package servers as this machine does.
    cp -L --remove-destination /etc/resolv.conf /etc/hosts "$root/etc/"
    cp -L /etc/ssl/certs/ca-certificates.crt "$root/etc/host-certificates.crt"
    copy_project "$root/src"
}

copy_project() {
    mkdir -p "$1"
    git -C "$project" ls-files -z --cached --others --exclude-standard |
        tar -C "$project" --null --ignore-failed-read -T - -c | tar -C "$1" -x
}

# Runs a command in $root. Its mounts and processes end with it. What is tried there can shut a machine down, so it
# sees no init, may not reboot, and cannot write to the kernel's controls.
inside() {
    # shellcheck disable=SC2016
    local seal='for path in "$0"/proc/{sys,sysrq-trigger}; do [[ ! -e $path ]] || mount --bind -o ro "$path" "$path"; done'
    # The shell stays as the first process: one that changed its user would outlive a kill.
    unshare --mount --pid --ipc --uts --fork --kill-child --mount-proc="$root/proc" bash -ec "$seal; \"\$@\"; exit" "$root" \
        setpriv --bounding-set -sys_boot,-sys_time chroot "$root" \
        env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive \
        PIP_CERT=/etc/host-certificates.crt "$@"
}
