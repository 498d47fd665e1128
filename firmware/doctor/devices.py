"""The parts of a build with no wires: an HDMI screen or a tablet, and a phone as the camera."""

from pathlib import Path

from firmware.doctor.finding import Finding, failure, ok

BROWSER_AT_BOOT = "etc/systemd/system/multi-user.target.wants/dicetray-screen.service"


def check_screen(tablets: int, root: Path) -> Finding:
    outputs = root.glob("sys/class/drm/card*-*/status")
    plugged_in = any(status.read_text().strip() == "connected" for status in outputs)
    if plugged_in and (root / BROWSER_AT_BOOT).is_symlink():
        return ok("console", "a screen is plugged in, and its browser starts at boot")
    if tablets:
        return ok("console", f"paired tablets: {tablets}")
    if plugged_in:
        return failure("console", "no browser is set to start on the screen: run the installer with --screen")
    return failure("console", "there is none: plug an HDMI screen in, or run `dicetray pair tablet`")


def check_phone(phones: int) -> Finding:
    if phones:
        return ok("camera", "a phone is paired; its page says how well it sees")
    return failure("camera", "no phone is paired: run `dicetray pair phone`")
