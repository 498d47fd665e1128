#!/bin/bash
# Installs dicetray twice in a throwaway Debian, has it read a video, and uninstalls it.
# Set DICETRAY_IMAGE to a folder to keep the installed system there, for service.sh to boot.
set -euo pipefail

# shellcheck source=install/checks/roots.sh
. "$(dirname "$0")/roots.sh"

[[ $# == 3 && -f $2 ]] || fail "give bookworm or trixie, a video of one throw, and its dice in order: \"1, 3, 3, 5, 6\""
suite=$1 video=$2 dice=$3 failed=false

expect() {
    local claim=$1
    shift
    if "$@"; then echo "ok: $claim"; else echo "NOT SO: $claim" && failed=true; fi
}

prints() {
    local wanted=$1 output
    shift
    output=$(inside "$@" 2>&1) && [[ $output == *"$wanted"* ]] && return
    echo "$output" >&2
    return 1
}

make_root "$suite"
install -D /dev/stdin "$root$BOOT_CONFIG" <<<$'#dtparam=spi=on\n[cm4]\notg_mode=1'
cp "$video" "$root/throw.${video##*.}"

step "Installing"
inside bash /src/install/install.sh >"$scratch/log" 2>&1 || fail "$(tail -n 30 "$scratch/log")"
printf '[table]\nname = "Snug"\n' >>"$root$DATA/settings.toml"
echo "a game" >"$root$DATA/kept"
kept=$(cat "$root$DATA"/* "$root$BOOT_CONFIG")

step "Installing again"
inside bash /src/install/install.sh >"$scratch/log" 2>&1 || fail "$(tail -n 30 "$scratch/log")"
expect "games, settings and config.txt are unchanged" test "$kept" == "$(cat "$root$DATA"/* "$root$BOOT_CONFIG")"
expect "SPI is on" grep -qx dtparam=spi=on "$root$BOOT_CONFIG"
expect "one release is left" test "$(find "$root$PREFIX" -maxdepth 1 -name 'release-*' | wc -l)" == 1
expect "OpenCV, numpy and Pillow are apt's" inside "$PREFIX/current/bin/python" -I -c \
    'import cv2, numpy, PIL; assert all(m.__file__.startswith("/usr/lib/") for m in (cv2, numpy, PIL))'
expect "the user has its groups" prints "video" sh -c "id -Gn $ACCOUNT | grep gpio | grep spi"
expect "the service starts at boot" prints enabled systemctl is-enabled dicetray
expect "systemd finds no fault in the service" test -z "$(inside systemd-analyze verify "$UNIT" 2>&1)"
inside systemd-analyze security --offline=true "$UNIT" | tail -n 1
expect "it reads $dice from the video" prints "\"dice\": [$dice]" dicetray watch --json "/throw.${video##*.}"
expect "doctor passes, on the service's data" prints "$DATA/settings.toml" dicetray doctor --no-questions

if [[ -n ${DICETRAY_IMAGE-} ]]; then
    step "Saving the installed system for service.sh"
    inside apt-get -qq install -y --no-install-recommends linux-image-cloud-amd64 >"$scratch/log" 2>&1
    inside apt-get clean
    install -m 644 "$project/install/checks/booted.service" "$root/etc/systemd/system/"
    mkdir -p "$DICETRAY_IMAGE"
    cp "$root"/boot/vmlinuz-* "$DICETRAY_IMAGE/kernel"
    cp "$root"/boot/initrd.img-* "$DICETRAY_IMAGE/initrd"
    mke2fs -q -F -t ext4 -d "$root" "$DICETRAY_IMAGE/disk" 4G
fi

step "Uninstalling"
inside "$PREFIX/uninstall.sh"
expect "the program is gone" test ! -e "$root$PREFIX" -a ! -e "$root$UNIT" -a ! -e "$root$COMMAND"
expect "the games are kept" test -f "$root$DATA/kept"
inside bash /src/install/uninstall.sh --purge
expect "purging takes the games too" test ! -e "$root$DATA"
! $failed || fail "see NOT SO above"
step "The installer works on $suite"
