#!/bin/bash
# Runs inside service.sh's machine at each boot. The service takes it for a Pi: see chip.c and spidev.py.
set -uo pipefail
grep -qw dicetray-check /proc/cmdline || { echo "This is only for the machine that service.sh boots." >&2 && exit 1; }

# shellcheck source=install/common.sh
. /src/install/common.sh
# shellcheck source=install/releases.sh
. /src/install/releases.sh
# shellcheck source=install/checks/radios.sh
. /src/install/checks/radios.sh
HOLD=5 PASS=6 END_TURN=16 LIGHT=12
cd / || exit

pi() { PYTHONPATH=/src/install/checks python3 -c "import pi; print(pi.StandInPi(pi.Path('/run/stand-in-pi')).$1 or 0)"; }
press() { pi "press($1)" >/dev/null; }
choose() { pi "choose('''$1''', $HOLD, $PASS)" >/dev/null; }
open_owners_menu() { press "$HOLD, $PASS, seconds=5"; }
as_the_tray() { runuser -u "$ACCOUNT" -- "$PREFIX/current/bin/python" -I /src/install/checks/owner.py "$@"; }
property() { systemctl show --value --property "$1" dicetray; }
is_up() { [[ $(property ActiveState) == active ]]; }
is_lit() { [[ $(pi "level($LIGHT)") == 1 ]]; }
restarted() { is_up && [[ $(property NRestarts) == 1 ]]; }
is_on_network_time() { [[ $(timedatectl show --value --property NTP) == yes ]]; }
logged() { [[ $(journalctl --quiet --unit dicetray "${@:2}") == *"$1"* ]]; }
files() { find "$DATA" -type f ! -name '*-shm' -printf '%p %s %T@\n' | sort; }
soon() {
    local deadline=$((SECONDS + ${TIMEOUT:-120}))
    until "$@"; do ((SECONDS < deadline)) && sleep 2 || return 1; done
}

# A boot is slow, so one that fails does not stop the rest.
check() {
    (
        set -eE
        trap 'echo "failed: $BASH_COMMAND"' ERR
        "$2"
    )
    # shellcheck disable=SC2181 # as a condition, the subshell would ignore set -e
    if (($? == 0)); then echo "ok: $1 (at $SECONDS s)"; else echo "NOT SO: $1" && journalctl --no-pager -n 50; fi
}

pull_the_plug() {
    echo "$1" >/stage
    sync /stage
    echo "pull the plug"
}

stand_in() {
    set -e
    pi "make()"
    chown -R "$ACCOUNT" /run/stand-in-pi
    touch /dev/gpiochip{0,10,15}
    make_radios
    [[ ! -e /stage ]] || return 0
    install -D -m 644 /dev/stdin /run/systemd/system/dicetray.service.d/video.conf <<-EOF
		[Service]
		ExecStart=
		ExecStart=$PREFIX/current/bin/dicetray play plus-minus --players Ann --camera $(echo /throw.*)
	EOF
    systemctl daemon-reload
}

starts_in_its_sandbox() {
    soon logged "The tray is ready"
    is_lit
    grep -q "^Seccomp:.2" "/proc/$(property MainPID)/status"
}

scores_the_video() { TIMEOUT=240 soon logged "$(cat /throw-line)"; }

carries_on() {
    soon logged "The tray is ready" --boot
    is_lit
    [[ $(dicetray games) == *unfinished* && $(dicetray games 1) == *"$(cat /throw-line)"* ]]
    logged "$(cat /throw-line)" --boot=-1
}

writes_nothing() {
    local before
    before=$(files && journalctl -qu dicetray)
    sleep 35
    diff <(echo "$before") <(files && journalctl -qu dicetray)
}

stays_idle() {
    TIMEOUT=60 soon writes_nothing # the house records may still be starting
    [[ $(property NRestarts) == 0 ]]
}

is_restarted() {
    kill -STOP "$(property MainPID)"
    soon restarted
    logged "Watchdog timeout"
}

starts_its_hotspot() {
    nmcli radio wifi off # as Raspberry Pi OS comes
    open_owners_menu
    choose "Enter the PIN"
    for _ in 1 2 3 4; do press $PASS && sleep 1; done # 0000, which service.sh set
    choose Hotspot
    soon phone_joins_hotspot
    soon phone_fetches "http://$(hotspot_address):8080/"
    soon phone_fetches_owners_page "$(hotspot_address)"
    press $END_TURN
    press $END_TURN
}

sets_the_clock() {
    as_the_tray clock 2000000000 Europe/London
    [[ $(date +%Y) == 2033 && $(readlink /etc/localtime) == */Europe/London ]]
    soon is_on_network_time
}

hosts_a_board() {
    soon phone_joins_hotspot
    soon phone_fetches "http://$(hotspot_address):8090/"
    [[ $(ps -o user= -C mosquitto) == "$ACCOUNT" && $(ss -Hltn "sport = :1884") ]]
}

joins_a_network() {
    open_pub_wifi "The Crown" "best bitter"
    [[ $(as_the_tray join "The Crown" "worst bitter") == "hotspot: Could not join"* ]]
    [[ $(as_the_tray join "The Crown" "best bitter") == "The Crown: " ]]
}

is_on_the_network() { [[ $(nmcli --get-values GENERAL.STATE connection show "dicetray network") == activated ]]; }

reconnects() {
    nmcli connection down "dicetray network" # which blocks the profile, as a dropped handshake does
    TIMEOUT=240 soon is_on_the_network
}

backs_up() { TIMEOUT=240 soon test -f "$DATA/backups/daily-1.zip"; }

# Makes a release whose program is the Python on standard input.
bad_release() {
    mkdir -p "$PREFIX/$1/bin"
    cp -r "$PREFIX/current/system" "$PREFIX/$1/"
    echo "# of $1" >>"$PREFIX/$1/system/dicetray.service"
    { echo '#!/usr/bin/python3' && cat; } | install /dev/stdin "$PREFIX/$1/bin/dicetray"
}

is_undone() {
    local good said
    good=$(readlink "$PREFIX/current")
    said=$("$@" 2>&1) && return 1
    [[ $said == *"the old one is back and running"* && $(readlink "$PREFIX/current") == "$good" ]]
    cmp "$good/system/dicetray.service" "$UNIT"
    is_up
}

undoes_one_that_fails() {
    bad_release release-failing <<<'raise SystemExit(3)'
    is_undone switch_to "$PREFIX/release-failing"
}

undoes_one_that_dies() {
    bad_release release-dying <<-EOF
		import os, socket, time
		socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM).sendto(b"READY=1", os.environ["NOTIFY_SOCKET"])
		time.sleep(3)
	EOF
    ln -sfn "$PREFIX/release-dying" "$PREFIX/previous"
    is_undone "$PREFIX/go-back.sh"
}

makes_way() {
    [[ $(dicetray report /root/fault.zip 2>&1) == *"The tray is stopped until this ends"*doctor.txt* ]]
    soon is_up
}

allows_no_others() {
    local manager=(org.freedesktop.login1 /org/freedesktop/login1 org.freedesktop.login1.Manager)
    [[ $(runuser -u nobody -- busctl call "${manager[@]}" CanPowerOff) == 's "challenge"' ]]
    [[ $(runuser -u nobody -- nmcli --terse general permissions) == *settings.modify.system:auth* ]]
}

case ${1:-$(cat /stage 2>/dev/null)} in
stand-in) stand_in ;;
"")
    check "it starts at boot, in its sandbox, and lights the tray through lgpio" starts_in_its_sandbox
    check "it scores the video" scores_the_video
    journalctl --sync # which would otherwise take up to 20 s
    pull_the_plug 2
    ;;
2)
    check "after a hard power-off it carries on the game, and the last boot's journal is there" carries_on
    check "it backs up the games by itself" backs_up
    check "left alone it feeds the watchdog, and writes no file and no log" stays_idle
    check "the PIN and the buttons start the hotspot, where a phone gets the scoreboard and the owner's page" starts_its_hotspot
    check "the watchdog restarts it when it hangs" is_restarted
    check "its user may set the clock and the time zone" sets_the_clock
    as_the_tray host
    sync
    pull_the_plug 3
    ;;
3)
    check "after a power cut the hotspot is back, and it hosts a board with a broker of its own" hosts_a_board
    check "a wrong Wi-Fi password leads back to the hotspot, and the right one joins" joins_a_network
    check "it brings back a network that NetworkManager has given up on" reconnects
    check "a release that does not start is undone" undoes_one_that_fails
    check "so is one that starts and then dies" undoes_one_that_dies
    check "it makes way for a command that needs its parts, and comes back" makes_way
    check "other users may not shut down or change the network" allows_no_others
    journalctl --no-pager --unit dicetray >/dev/console
    echo "choosing Shut down"
    trap 'exit 0' TERM
    (open_owners_menu && choose "Shut down" && choose "Shut down" && sleep 90) &
    wait
    sleep 5 # for the signal, if that ended the subshell first
    echo "NOT SO: the menu shuts it down" && journalctl --no-pager -n 50
    exit 1
    ;;
esac
