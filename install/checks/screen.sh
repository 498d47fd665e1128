#!/bin/bash
# Installs the screen build, and boots it in an emulated PC with a screen and a USB keypad, but no GPIO or SPI.
# screen.py judges it from outside, by what the screen shows, and leaves pictures of that beside the machine.
set -euo pipefail

# shellcheck source=install/checks/roots.sh
. "$(dirname "$0")/roots.sh"
# shellcheck source=install/checks/machine.sh
. "$(dirname "$0")/machine.sh"

make_machine() {
    make_root bookworm
    install -D /dev/stdin "$root$BOOT_CONFIG" <<<'#dtparam=spi=on'
    step "Installing"
    {
        inside bash /src/install/install.sh --screen </dev/null &&
            inside apt-get -qq install -y --no-install-recommends linux-image-amd64 busybox udev &&
            inside apt-get clean
    } >"$scratch/log" 2>&1 || fail "$(tail -n 30 "$scratch/log")"
    expect "SPI is left off" test "$(cat "$root$BOOT_CONFIG")" == '#dtparam=spi=on'
    expect "systemd finds no fault in the browser's service" test -z "$(inside systemd-analyze verify "$SCREEN_UNIT" 2>&1)"
    # Of a Pi, it has only the name.
    printf '%s\n' 'd /run/stand-in-pi' 'f /run/stand-in-pi/model - - - - Raspberry Pi 5 Model B' >"$root/etc/tmpfiles.d/pi.conf"
    printf '[Journal]\nForwardToConsole=yes\n' >"$root/etc/systemd/journald.conf.d/console.conf"
    # It has no GPU, and is too slow for the watchdog and for Chromium's own time-outs while that starts.
    install -D -m 644 /dev/stdin "$root$SCREEN_UNIT.d/emulated.conf" <<<$'[Service]\nEnvironment=WLR_RENDERER=pixman'
    install -D -m 644 /dev/stdin "$root$UNIT.d/unhurried.conf" <<<$'[Service]\nTimeoutStartSec=600\nWatchdogSec=600'
    # shellcheck disable=SC2016
    echo 'export CHROMIUM_FLAGS="$CHROMIUM_FLAGS --disable-gpu --ipc-connection-timeout=600"' >"$root/etc/chromium.d/emulated"
    make_image
}

[[ -f $image/disk ]] || make_machine
step "Booting"
python3 "$project/install/checks/screen.py" "$image" "${QEMU[@]}" || failed=true
expect "the tray started as it does on a Pi" grep -q "The tray is ready" "$image/console.log"
! $failed || fail "see NOT SO above, and $image/console.log"
step "The screen build works"
