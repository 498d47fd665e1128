# shellcheck shell=bash
# Switching between releases. The one that was replaced stays, as $PREFIX/previous, with its system files.

SETTLING_SECONDS=15

# Puts the release in the folder $1 in charge.
activate() {
    local old
    old=$(readlink "$PREFIX/current") || true
    if [[ -n $old && ! -d $old/system ]]; then # version 0.1.0 kept no copy of its own
        mkdir "$old/system"
        cp "$COMMAND" "$UNIT" "$PREFIX"/{uninstall,common}.sh "$old/system/"
        cp "$POLKIT_RULE" "$old/system/dicetray.rules"
    fi
    install -D -m 755 "$1/system/dicetray" "$COMMAND"
    install -D -m 644 "$1/system/dicetray.service" "$UNIT"
    install -D -m 644 "$1/system/dicetray.rules" "$POLKIT_RULE"
    install -m 755 "$1"/system/*.sh "$PREFIX/"
    [[ -z $old ]] || ln -sfn "$old" "$PREFIX/previous"
    ln -sfn "$1" "$PREFIX/next"
    sync # so that a power cut cannot leave the link pointing at files not yet written
    mv -T "$PREFIX/next" "$PREFIX/current"
    systemctl --quiet enable dicetray
}

# Whether the service says that it is ready, and then stays up. Where systemd is not running there is none to ask.
starts() {
    systemd_is_running || return 0
    systemctl daemon-reload
    systemctl restart dicetray || return 1
    local started
    started=$(systemctl show --value --property InvocationID dicetray)
    sleep "$SETTLING_SECONDS"
    systemctl --quiet is-active dicetray && [[ $(systemctl show --value --property InvocationID dicetray) == "$started" ]]
}

# Starts the release in the folder $1. If that fails it puts the old one back, and ends the script.
switch_to() {
    local old older
    old=$(readlink "$PREFIX/current") || true
    older=$(readlink "$PREFIX/previous") || true
    activate "$1"
    if starts; then return; fi
    journalctl --quiet --no-pager --lines 20 --unit dicetray >&2 || true
    [[ -n $old ]] || fail "dicetray is installed, but does not start: fix what its log says above, or run 'dicetray doctor'"
    activate "$old"
    if [[ -n $older ]]; then ln -sfn "$older" "$PREFIX/previous"; else rm "$PREFIX/previous"; fi
    starts || fail "neither this release nor the old one starts, and the old one is back: run 'dicetray doctor'"
    fail "that release does not start, so the old one is back and running; its log is above"
}

remove_older_releases() {
    find "$PREFIX" -maxdepth 1 -name 'release-*' ! -path "$(readlink "$PREFIX/current")" \
        ! -path "$(readlink "$PREFIX/previous")" -exec rm -rf {} +
}
