#!/bin/bash
# Boots the installed service in an emulated PC with no network, three times, and has booted.sh try it there.
# Give a video of one throw of five dice, and its dice in order. Emulation is slow, so keep it to some 30 frames of
# 300 x 600 pixels. Set DICETRAY_IMAGE to a folder to keep the
# machine between runs; each run then goes on from where the last one stopped.
set -euo pipefail

# shellcheck source=install/checks/roots.sh
. "$(dirname "$0")/roots.sh"
# shellcheck source=install/checks/machine.sh
. "$(dirname "$0")/machine.sh"

[[ $# == 2 && -f $1 ]] || fail "give a video of one throw of five dice, and its dice in order: \"1, 3, 3, 5, 6\""
video=$1 dice=$2

make_machine() {
    make_root bookworm
    step "Installing"
    {
        inside bash /src/install/install.sh </dev/null
        inside dicetray pin <<<0000
        inside apt-get -qq install -y --no-install-recommends linux-image-amd64 busybox curl iproute2 iw procps \
            nftables systemd-timesyncd tzdata udev wpasupplicant # these five come with Raspberry Pi OS
        inside "$PREFIX/current/bin/python" -m pip install --only-binary :all: lgpio
        inside apt-get clean
    } >"$scratch/log" 2>&1 || fail "$(tail -n 30 "$scratch/log")"
    install -m 644 "$project/install/checks/booted.service" "$root/etc/systemd/system/"
    inside systemctl --quiet enable booted.service
    cp "$video" "$root/throw.${video##*.}"
    echo "roll ${dice//,/}" >"$root/throw-line"
    # The stand-in Pi must be there before anything looks for it.
    install -D -m 644 /dev/stdin "$root/etc/systemd/system/stand-in.service" <<-EOF
		[Unit]
		Before=dicetray.service booted.service NetworkManager.service
		[Service]
		Type=oneshot
		RemainAfterExit=yes
		ExecStart=/bin/bash /src/install/checks/booted.sh stand-in
		[Install]
		WantedBy=multi-user.target
	EOF
    inside systemctl --quiet enable stand-in.service
    make_image
}

# Until the machine switches itself off, or asks to have its plug pulled.
boot() {
    step "Booting"
    : >"$image/check.log"
    timeout 1500 "${QEMU[@]}" -pidfile "$scratch/pid" -serial "file:$image/check.log" &
    local machine=$!
    while kill -0 "$machine" 2>/dev/null; do
        if grep -q "pull the plug" "$image/check.log"; then kill -KILL "$(cat "$scratch/pid")" && break; fi
        sleep 0.2
    done
    wait "$machine" 2>/dev/null || true
    tr -d '\r' <"$image/check.log"
    if grep -q "NOT SO" "$image/check.log"; then failed=true; fi
}

[[ -f $image/disk ]] || make_machine
until grep -qs "choosing Shut down" "$image/check.log"; do
    boot
    grep -q "pull the plug\|choosing Shut down" "$image/check.log" || fail "the machine stopped early: see $image/console.log"
done
expect "it shuts the machine down from the menu" grep -qz "Reached target.*System Power Off.*reboot: Power down" "$image/console.log"
! $failed || fail "see NOT SO above"
step "The service works"
