#!/bin/bash
# Removes dicetray. Games, settings and calibration are kept, unless --purge is given.
set -euo pipefail

# shellcheck source=install/common.sh
. "$(dirname "$(readlink -f "$0")")/common.sh"

case $* in
"" | --purge) ;;
-h | --help) usage "sudo $PREFIX/uninstall.sh [--purge]" ;;
*) fail "its only option is --purge" ;;
esac
require_root

remove_screen
if [[ -f $UNIT ]]; then
    if systemd_is_running; then systemctl stop dicetray; fi
    systemctl --quiet disable dicetray
fi
rm -f "$UNIT" "$POLKIT_RULE" "$JOURNAL_CONFIG" "$COMMAND"
rm -rf "$PREFIX"
[[ ! -d $OWN_GAMES ]] || rmdir --ignore-fail-on-non-empty "$OWN_GAMES" "${OWN_GAMES%/*}"
if systemd_is_running; then systemctl daemon-reload; fi

if [[ $* == --purge ]]; then
    rm -rf "$DATA"
    if id "$ACCOUNT" >/dev/null 2>&1; then userdel "$ACCOUNT"; fi
    echo "dicetray is removed, with its games and settings."
else
    echo "dicetray is removed. Its games and settings are still in $DATA."
fi
echo "SPI stays on and apt's packages stay installed, since other programs may use them."
