#!/bin/bash
# Installs or upgrades dicetray on 64-bit Raspberry Pi OS. Games, settings and calibration are kept.
set -euo pipefail

here=$(dirname "$(readlink -f "$0")")
# shellcheck source=install/common.sh
. "$here/common.sh"
# shellcheck source=install/releases.sh
. "$here/releases.sh"

APT=(apt-get -q -o DPkg::Lock::Timeout=300)
APT_PACKAGES=(python3-venv python3-opencv python3-numpy python3-pil python3-spidev
    dbus-bin dnsmasq-base mosquitto network-manager polkitd fontconfig fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji)
SCREEN_PACKAGES=(cage chromium seatd xwayland) # cage does not start without the last
PI_PACKAGES=(python3-picamera2 python3-lgpio) # only in Raspberry Pi's archive

check_system() {
    local suite
    suite=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    [[ $suite == bookworm || $suite == trixie ]] ||
        fail "this system is '$suite': write Raspberry Pi OS Lite (64-bit), Bookworm or Trixie, to the card"
    [[ $(getconf LONG_BIT) == 64 ]] || fail "this system is 32-bit: write Raspberry Pi OS Lite (64-bit) to the card"
    [[ -f $here/../pyproject.toml ]] || fail "copy the whole dicetray folder to the Pi, not only install/"
}

read_arguments() {
    build='' camera=''
    while (($#)); do
        case $1 in
        -h | --help) usage "sudo bash install/install.sh [--wired | --screen] [--camera pi|phone|NUMBER]" ;;
        --wired | --screen) build=${1#--} ;;
        --camera) camera=${2:-none} && shift ;;
        *) fail "its options are --wired, --screen and --camera" ;;
        esac
        shift || true
    done
}

# A first install asks. An upgrade keeps what the settings say.
choose_build() {
    local answer
    if [[ -z $build && ! -e $DATA/settings.toml && -t 0 ]]; then
        echo "1) The wired kit, with its own display and buttons"
        echo "2) An HDMI screen or a tablet, with nothing to wire"
        until [[ -n $build ]]; do
            read -rp "Which build is this? [1/2] " answer
            case $answer in 1) build=wired ;; 2) build=screen ;; esac
        done
        [[ $build == wired || -n $camera ]] || read -rp "Its camera: 0 for a USB webcam, pi, or phone? [0] " camera
    fi
    [[ $build != screen || -e $DATA/settings.toml ]] || camera=${camera:-0}
    [[ $camera =~ ^(pi|phone|[0-9]{1,2})?$ ]] || fail "the camera is pi, phone or a webcam's number"
}

apt_install() {
    DEBIAN_FRONTEND=noninteractive "${APT[@]}" install -y --no-install-recommends "$@" ||
        fail "apt could not install the packages: fix what it reports above, and run this again"
}

install_packages() {
    step "Installing system packages"
    local packages=("${APT_PACKAGES[@]}")
    "${APT[@]}" update || fail "apt cannot fetch its lists: check the network and the date, and run this again"
    if apt-cache show "${PI_PACKAGES[0]}" >/dev/null 2>&1; then
        packages+=("${PI_PACKAGES[@]}")
    elif grep -qs "Raspberry Pi" /proc/device-tree/model; then
        fail "apt cannot find ${PI_PACKAGES[0]}: check the network, and that this is Raspberry Pi OS"
    else
        echo "This is not a Pi, so ${PI_PACKAGES[*]} are left out."
    fi
    local had_broker
    had_broker=$(command -v mosquitto) || true
    apt_install "${packages[@]}"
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
    cp "$here"/{dicetray,dicetray.service,dicetray.rules,{common,releases,go-back,uninstall,browser}.sh} "$release/system/"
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
    install -d -m 755 -o root -g root "$OWN_GAMES"
}

# Writes any choice into the settings, and reads back which build they name.
settle_build() {
    build=$(runuser -u "$ACCOUNT" -- "$release/bin/python" -I - "$DATA" "$build" "$camera" <"$here/configure.py") ||
        fail "the settings cannot be changed; nothing was replaced"
}

set_up_screen() {
    step "Setting up the browser for an HDMI screen"
    apt_install "${SCREEN_PACKAGES[@]}"
    id "$SCREEN_ACCOUNT" >/dev/null 2>&1 || useradd --system --user-group --home-dir "/var/lib/$SCREEN_ACCOUNT" \
        --no-create-home --shell /usr/sbin/nologin "$SCREEN_ACCOUNT"
    groupadd --system --force render
    install -D -m 644 "$here/dicetray-screen.service" "$SCREEN_UNIT"
    systemctl --quiet enable dicetray-screen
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

read_arguments "$@"
require_root
umask 022
check_system
choose_build
install_packages
build_release
create_user
settle_build
make_certificate
keep_wifi_profiles /{run,etc}/NetworkManager/system-connections
case $build in
screen) set_up_screen ;;
wired)
    remove_screen
    [[ ! -f $BOOT_CONFIG ]] || enable_spi "$BOOT_CONFIG"
    ;;
esac
keep_the_journal
step "Starting the tray"
trap remove_older_releases EXIT
switch_to "$release"
set_pin

step "$("$release/bin/dicetray" --version) is installed"
if [[ $build == screen ]]; then
    if systemd_is_running; then systemctl restart --no-block dicetray-screen; fi
    echo "An HDMI screen shows the console. Pair a tablet with: dicetray pair tablet"
elif [[ $build == wired && ! -e /dev/spidev0.0 ]]; then
    echo "Switch the display's SPI bus on with: sudo reboot"
fi
[[ $camera != phone ]] || echo "Pair the phone with: dicetray pair phone"
echo "Check each part with: dicetray doctor"
