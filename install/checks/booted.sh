#!/bin/bash
# Runs inside service.sh's machine once systemd has booted there. Away from a Pi the service is the virtual tray.
set -euo pipefail
trap 'echo "not so: $BASH_COMMAND"; journalctl --no-pager -n 40 -u dicetray' ERR

property() { systemctl show --value --property "$1" dicetray; }
files() { find /var/lib/dicetray -type f -printf '%p %s %T@\n' | sort; }

systemctl start dicetray # returns when the program has said that it is ready
echo "ok: the service is ready, in its sandbox"

sleep 5
before=$(files && journalctl -qu dicetray)
sleep 35
[[ $(property ActiveState) == active && $(property NRestarts) == 0 ]]
echo "ok: it feeds the watchdog"
[[ $(files && journalctl -qu dicetray) == "$before" ]]
echo "ok: idle, it writes no file and no log"

dicetray doctor --no-questions >/dev/null
systemctl start dicetray
echo "ok: doctor borrows the tray from the service"

kill -STOP "$(property MainPID)"
restarted() { [[ $(property NRestarts) == 1 && $(property ActiveState) == active ]]; }
for _ in {1..50}; do
    if restarted; then break; fi
    sleep 3
done
restarted
echo "ok: the watchdog restarts it when it hangs"

may_power_off() {
    runuser -u "$1" -- busctl call org.freedesktop.login1 /org/freedesktop/login1 \
        org.freedesktop.login1.Manager CanPowerOff
}
[[ $(may_power_off dicetray) == 's "yes"' && $(may_power_off nobody) != 's "yes"' ]]
echo "ok: its user, and no other, may shut down"

echo "ok: all of the service"
