#!/bin/bash
# Shows the console's page on the whole of an HDMI screen. dicetray-screen.service runs it.
set -euo pipefail

PORT=8420

# Chromium would show its own error page, and stay on it.
until (: <>"/dev/tcp/127.0.0.1/$PORT") 2>/dev/null; do sleep 1; done

# With no screen plugged in, the browser would only take memory from a tray that uses a tablet.
until grep -qsx connected /sys/class/drm/card*-*/status; do sleep 3; done

# cage needs this to start with no input device. But with it, cage finds those that are there only at the first
# press, which is lost.
grep -qsE '^E:ID_INPUT_(KEY|MOUSE|TOUCH)' /run/udev/data/c13:* || export WLR_LIBINPUT_NO_DEVICES=1

exec cage -- chromium --ozone-platform=wayland --kiosk --no-first-run --noerrdialogs --hide-crash-restore-bubble \
    --autoplay-policy=no-user-gesture-required --password-store=basic --disable-features=Translate \
    --disable-background-networking --disable-component-update --disk-cache-dir="$XDG_RUNTIME_DIR/cache" \
    "http://127.0.0.1:$PORT/console"
