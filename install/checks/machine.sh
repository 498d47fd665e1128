# shellcheck shell=bash disable=SC2034,SC2154
# An emulated PC with no network, made from $root of roots.sh. The tray's service takes it for a Pi: see chip.c.
# Set DICETRAY_IMAGE to a folder to keep the machine between runs.

image=${DICETRAY_IMAGE:-$scratch}
QEMU=(qemu-system-x86_64 -accel tcg -cpu Nehalem -smp 2 -m 2048 -nic none -display none -no-reboot
    -kernel "$image/kernel" -initrd "$image/initrd" -drive "file=$image/disk,format=raw,if=virtio"
    -append "root=/dev/vda rw console=ttyS0 panic=1 net.ifnames=0 dicetray-check" -serial "file:$image/console.log")

make_image() {
    gcc -shared -fPIC -o "$root/usr/local/lib/chip.so" "$project/install/checks/chip.c"
    install -D -m 644 "$project/install/checks/stand-in.conf" "$root$UNIT.d/stand-in.conf"
    mkdir -p "$image"
    cp "$root"/boot/vmlinuz-* "$image/kernel"
    cp "$root"/boot/initrd.img-* "$image/initrd"
    mke2fs -q -F -t ext4 -d "$root" "$image/disk" 5G
}
