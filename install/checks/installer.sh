#!/bin/bash
# Installs dicetray twice in a throwaway Debian, has it read a video, and uninstalls it.
# Set DICETRAY_EARLIER to a checkout of an earlier release, to install that the first time.
set -euo pipefail

# shellcheck source=install/checks/roots.sh
. "$(dirname "$0")/roots.sh"

[[ $# == 3 && -f $2 ]] || fail "give bookworm or trixie, a video of one throw, and its dice in order: \"1, 3, 3, 5, 6\""
suite=$1 video=$2 dice=$3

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

project=${DICETRAY_EARLIER:-$project} copy_project "$root/earlier"

step "Installing"
inside bash /earlier/install/install.sh </dev/null >"$scratch/log" 2>&1 || fail "$(tail -n 30 "$scratch/log")"
printf '[table]\nname = "Snug"\n' >>"$root$DATA/settings.toml"
echo "a game" >"$root$DATA/kept"
stored() { cat "$root$DATA"/{settings.toml,kept} "$root$BOOT_CONFIG"; }
kept=$(stored)
first=$(readlink "$root$PREFIX/current")

step "Installing again"
inside bash /src/install/install.sh </dev/null >>"$scratch/log" 2>&1 || fail "$(tail -n 30 "$scratch/log")"
pin=$(grep -oP "The owner's PIN is \K[0-9]+" "$scratch/log") || true
expect "one PIN was printed, and it is the tray's" inside runuser -u "$ACCOUNT" -- "$PREFIX/current/bin/python" -I -c \
    "import pathlib, firmware.admin.pin as p; p.Pin(pathlib.Path('$DATA')).check('$pin')"
expect "the tray has a certificate" test -f "$root$DATA/tls/tray.pem"
expect "games, settings and config.txt are unchanged" test "$kept" == "$(stored)"
expect "a pub's own games have a folder that only root may write" test "$(stat -c %u:%a "$root$OWN_GAMES")" == 0:755
expect "the wired kit gets no browser" test ! -e "$root$SCREEN_UNIT" -a ! -e "$root/usr/bin/chromium"
expect "SPI is on" grep -qx dtparam=spi=on "$root$BOOT_CONFIG"
expect "the old release is kept" test "$(readlink "$root$PREFIX/previous")" == "$first"
inside "$PREFIX/go-back.sh"
expect "it can go back" test "$(readlink "$root$PREFIX/current")" == "$first"
expect "that release reads the video" prints "\"dice\": [$dice]" dicetray watch --json "/throw.${video##*.}"
inside "$PREFIX/go-back.sh"
expect "and forward again" test "$(readlink "$root$PREFIX/previous")" == "$first"
# shellcheck disable=SC2016
expect "the owner's page has its programs" inside sh -c \
    'for each in dbus-send dnsmasq mosquitto mosquitto_passwd nmcli; do command -v $each >/dev/null || exit; done'
expect "the system's own broker is off" test "$(inside systemctl is-enabled mosquitto)" == disabled
expect "OpenCV, numpy and Pillow are apt's" inside "$PREFIX/current/bin/python" -I -c \
    'import cv2, numpy, PIL; assert all(m.__file__.startswith("/usr/lib/") for m in (cv2, numpy, PIL))'
expect "the user has its groups" prints "video" sh -c "id -Gn $ACCOUNT | grep gpio | grep spi"
expect "the service starts at boot" prints enabled systemctl is-enabled dicetray
expect "systemd finds no fault in the service" test -z "$(inside systemd-analyze verify "$UNIT" 2>&1)"
inside systemd-analyze security --offline=true "$UNIT" | tail -n 1
expect "it reads $dice from the video" prints "\"dice\": [$dice]" dicetray watch --json "/throw.${video##*.}"
expect "doctor passes, on the service's data" prints "$DATA/settings.toml" dicetray doctor --no-questions
inside useradd --create-home --key HOME_MODE=700 owner
as_owner=(env --chdir /home/owner SUDO_UID=1000 SUDO_GID=1000)
expect "a backup goes into a home folder" prints "settings" "${as_owner[@]}" dicetray backup tray.zip
expect "it is the owner's" test "$(stat -c %u "$root/home/owner/tray.zip")" == 1000
expect "it can be restored" prints Restored "${as_owner[@]}" dicetray restore tray.zip
expect "a report can be made" prints doctor.txt "${as_owner[@]}" dicetray report --uncut fault.zip
expect "the data is still all the tray's" test "$(inside find "$DATA" ! -user "$ACCOUNT")" == "$DATA/kept"
expect "the venue board has the tray's data" prints "$DATA/settings.toml" \
    sh -c "echo rubbish >>$DATA/settings.toml; ! dicetray venue && sed -i '\$d' $DATA/settings.toml"

step "Uninstalling"
inside "$PREFIX/uninstall.sh"
expect "the program is gone" test ! -e "$root$PREFIX" -a ! -e "$root$UNIT" -a ! -e "$root$COMMAND"
expect "the games are kept" test -f "$root$DATA/kept"
inside bash /src/install/uninstall.sh --purge
expect "purging takes the games too" test ! -e "$root$DATA"
! $failed || fail "see NOT SO above"
step "The installer works on $suite"
