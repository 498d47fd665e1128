#!/bin/bash
# Boots the system that installer.sh saved in $DICETRAY_IMAGE, in an emulated PC with no network, and runs booted.sh.
set -euo pipefail

image=${DICETRAY_IMAGE:?name the folder in which installer.sh saved the system}
timeout 900 qemu-system-x86_64 -accel tcg -cpu Nehalem -m 1024 -nic none -display none -no-reboot \
    -kernel "$image/kernel" -initrd "$image/initrd" -drive "file=$image/disk,format=raw,if=virtio,snapshot=on" \
    -append "root=/dev/vda rw console=ttyS0 panic=1 systemd.unit=booted.service" \
    -serial "file:$image/console.log" -serial "file:$image/check.log"
cat "$image/check.log"
grep -q "ok: all of the service" "$image/check.log"
