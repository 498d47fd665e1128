# shellcheck shell=bash disable=SC2034
# Where dicetray lives on a Pi, and what the installer and uninstaller share.

ACCOUNT=dicetray
PREFIX=/opt/dicetray
DATA=/var/lib/dicetray
COMMAND=/usr/local/bin/dicetray
UNIT=/etc/systemd/system/dicetray.service
SCREEN_ACCOUNT=dicetray-screen
SCREEN_UNIT=/etc/systemd/system/dicetray-screen.service
OWN_GAMES=/etc/dicetray/games
POLKIT_RULE=/etc/polkit-1/rules.d/50-dicetray.rules
JOURNAL_CONFIG=/etc/systemd/journald.conf.d/90-dicetray.conf
BOOT_CONFIG=/boot/firmware/config.txt

step() { printf '\n== %s\n' "$1"; }

fail() {
    echo "${0##*/}: $1" >&2
    exit 1
}

usage() {
    echo "usage: $1"
    sed -n '2s/^# //p' "$0"
    exit 0
}

require_root() { [[ $EUID == 0 ]] || fail "run this with sudo"; }

systemd_is_running() { [[ -d /run/systemd/system ]]; }

remove_screen() {
    [[ -f $SCREEN_UNIT ]] || return 0
    if systemd_is_running; then systemctl stop dicetray-screen; fi
    systemctl --quiet disable dicetray-screen
    rm -rf "$SCREEN_UNIT" "/var/lib/$SCREEN_ACCOUNT"
    userdel "$SCREEN_ACCOUNT"
}

# On Trixie the Imager's Wi-Fi is a netplan file, which a power cut can empty. NetworkManager falls back on a copy in
# its own folder, $2, of what netplan has made of it in $1.
keep_wifi_profiles() {
    local profile
    for profile in "$1"/netplan-*.nmconnection; do
        if grep -qsx 'type=wifi' "$profile"; then install -D -m 600 -t "$2" "$profile"; fi
    done
}

# The last word on SPI counts, and one under a heading such as [cm4] may not be for this model.
enable_spi() {
    awk '
        { sub(/[ \t\r]+$/, "") }
        /^\[/ { some_models = ($0 != "[all]") }
        /^dtparam=(.*,)?spi=off/ { on = 0 }
        /^dtparam=(.*,)?spi=on/ && !some_models { on = 1 }
        END { exit !on }
    ' "$1" || printf '\n[all]\n# For the display of dicetray\ndtparam=spi=on\n' >>"$1"
}
