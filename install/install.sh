#!/bin/bash
# Installs or upgrades dicetray on 64-bit Raspberry Pi OS. Games, settings and calibration are kept.
set -euo pipefail

here=$(dirname "$(readlink -f "$0")")
# shellcheck source=install/common.sh
. "$here/common.sh"
# shellcheck source=install/releases.sh
. "$here/releases.sh"

APT_PACKAGES=(python3-venv python3-opencv python3-numpy python3-pil python3-spidev
    dbus-bin dnsmasq-base mosquitto network-manager polkitd fontconfig fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji)
PI_PACKAGES=(python3-picamera2 python3-lgpio) # only in Raspberry Pi's archive

check_system() {
    local suite
    suite=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    [[ $suite == bookworm || $suite == trixie ]] ||
        fail "this system is '$suite': write Raspberry Pi OS Lite (64-bit), Bookworm or Trixie, to the card"
    [[ $(getconf LONG_BIT) == 64 ]] || fail "this system is 32-bit: write Raspberry Pi OS Lite (64-bit) to the card"
    [[ -f $here/../pyproject.toml ]] || fail "copy the whole dicetray folder to the Pi, not only install/"
}

install_packages() {
    step "Installing system packages"
    local apt=(apt-get -q -o DPkg::Lock::Timeout=300) packages=("${APT_PACKAGES[@]}")
    "${apt[@]}" update || fail "apt cannot fetch its lists: check the network and the date, and run this again"
    if apt-cache show "${PI_PACKAGES[0]}" >/dev/null 2>&1; then
        packages+=("${PI_PACKAGES[@]}")
    elif grep -qs "Raspberry Pi" /proc/device-tree/model; then
        fail "apt cannot find ${PI_PACKAGES[0]}: check the network, and that this is Raspberry Pi OS"
    else
        echo "This is not a Pi, so ${PI_PACKAGES[*]} are left out."
    fi
    local had_broker
    had_broker=$(command -v mosquitto) || true
    DEBIAN_FRONTEND=noninteractive "${apt[@]}" install -y --no-install-recommends "${packages[@]}" ||
        fail "apt could not install the packages: fix what it reports above, and run this again"
    # The tray starts a broker of its own when it is asked to. One that was here before is left running.
    if [[ -z $had_broker ]]; then
        systemctl --quiet disable mosquitto
        if systemd_is_running; then systemctl stop mosquitto; fi
    fi
}

# The new release is built beside the old one, which goes on working if this fails.
build_release() {
    step "Installing dicetray"
    mkdir -p "$PREFIX"
    release=$(mktemp -d "$PREFIX/release-XXXXXX")
    trap 'rm -rf "$release"' EXIT
    chmod 755 "$release"
    /usr/bin/python3 -m venv --system-site-packages "$release"
    local python=$release/bin/python
    local pip=("$python" -m pip install --quiet --no-cache-dir --disable-pip-version-check --prefer-binary)
    "$python" "$here/requirements.py" held >"$release/held.txt"
    "$python" "$here/requirements.py" wanted >"$release/wanted.txt"
    if ! { "${pip[@]}" -c "$release/held.txt" -r "$release/wanted.txt" && "${pip[@]}" --no-deps "$here/.."; }; then
        fail "pip could not install dicetray: check the network and the free space, and run this again"
    fi
    "$python" -I -c "import firmware.launch.tray, vision.reader; vision.reader.Reader()" ||
        fail "the new release does not start; nothing was replaced"
    mkdir "$release/system"
    cp "$here"/{dicetray,dicetray.service,dicetray.rules,{common,releases,go-back,uninstall}.sh} "$release/system/"
}

create_user() {
    step "Setting up the $ACCOUNT user and $DATA"
    local group
    id "$ACCOUNT" >/dev/null 2>&1 ||
        useradd --system --user-group --home-dir "$DATA" --no-create-home --shell /usr/sbin/nologin "$ACCOUNT"
    for group in video gpio spi; do
        groupadd --system --force "$group"
        usermod --append --groups "$group" "$ACCOUNT"
    done
    install -d -m 750 -o "$ACCOUNT" -g "$ACCOUNT" "$DATA"
    if [[ ! -e $DATA/settings.toml ]]; then
        "$release/bin/python" -I -c "import hardware.settings as s; print(s.settings_template(), end='')" |
            install -m 640 -o "$ACCOUNT" -g "$ACCOUNT" /dev/stdin "$DATA/settings.toml"
    fi
}

# Now, while there is room for it: the owner's page cannot open without one.
make_certificate() {
    runuser -u "$ACCOUNT" -- "$release/bin/python" -I -c \
        "import pathlib, firmware.store.certificate as c; c.load_certificate(pathlib.Path('$DATA'))"
}

# Until there is one the owner's menu is locked, and play goes on.
set_pin() {
    step "Setting the owner's PIN"
    if [[ -t 0 ]]; then "$COMMAND" pin --if-unset; else "$COMMAND" pin --if-unset </dev/null; fi
}

keep_the_journal() {
    cmp -s "$here/journal.conf" "$JOURNAL_CONFIG" && return
    install -D -m 644 "$here/journal.conf" "$JOURNAL_CONFIG"
    if systemd_is_running; then { systemctl restart systemd-journald && journalctl --flush; } || true; fi
}

case ${1-} in
"") ;;
-h | --help) usage "sudo bash install/install.sh" ;;
*) fail "it takes no arguments" ;;
esac
require_root
umask 022
check_system
install_packages
build_release
create_user
make_certificate
keep_wifi_profiles /{run,etc}/NetworkManager/system-connections
[[ ! -f $BOOT_CONFIG ]] || enable_spi "$BOOT_CONFIG"
keep_the_journal
step "Starting the tray"
trap remove_older_releases EXIT
switch_to "$release"
set_pin

step "$("$release/bin/dicetray" --version) is installed"
[[ -e /dev/spidev0.0 ]] || echo "Switch the display's SPI bus on with: sudo reboot"
echo "Check each part with: dicetray doctor"
