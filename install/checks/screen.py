"""Runs screen.sh's machine, presses its keypad, and tells from its screen which of the buttons are lit."""

import json
import subprocess
import sys
import time
from pathlib import Path

BOOTING, ANSWERING = 1500, 90  # seconds; emulation is slow
COLOURS = {"HOLD": "ffcd46", "PASS": "70b8ff", "END TURN": "ff7d70"}  # as in console.css
# The key, the buttons that are then lit, and what that shows.
STEPS = [
    (None, {"PASS", "END TURN"}, "it boots to the console, which offers to calibrate"),
    ("kp_2", {"END TURN"}, "2 on the keypad starts that"),
    ("kp_3", {"PASS"}, "3 cancels it, and the tray offers a game"),
]


class Machine:
    def __init__(self, qemu: subprocess.Popen[str], folder: Path) -> None:
        self._qemu, self._folder = qemu, folder
        self.run("qmp_capabilities")

    def run(self, command: str, **arguments: object) -> None:
        print(json.dumps({"execute": command, "arguments": arguments}), file=self._qemu.stdin, flush=True)
        answers = map(json.loads, self._qemu.stdout or ())
        answer = next(
            (each for each in answers if "return" in each or "error" in each), {"error": "it ended"}
        )
        if "error" in answer:
            sys.exit(f"NOT SO: the machine takes {command} ({answer['error']})")

    def lit(self) -> set[str]:
        """The buttons are a row along the bottom of the screen."""
        self.run("screendump", filename=str(file := self._folder / "screen.ppm"))
        _, size, _, pixels = file.read_bytes().split(b"\n", 3)
        width, height = map(int, size.split())
        row = pixels[3 * width * (height * 96 // 100) :][: 3 * width]
        return {name for name, colour in COLOURS.items() if row.count(bytes.fromhex(colour)) > width // 5}

    def comes_to_light(self, buttons: set[str], seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while self.lit() != buttons:
            if time.monotonic() > deadline:
                return False
            time.sleep(3)
        return True


def main(folder: Path, command: list[str]) -> int:
    # cage refuses the standard VGA card, which cannot share buffers.
    parts = ["-vga", "virtio", "-device", "qemu-xhci", "-device", "usb-kbd", "-qmp", "stdio"]
    with subprocess.Popen(
        [*command, *parts], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as qemu:
        try:
            machine, began = Machine(qemu, folder), time.monotonic()
            for number, (key, buttons, claim) in enumerate(STEPS, 1):
                if key:
                    time.sleep(45)  # a busy machine would take the press for a long one
                    machine.run("send-key", keys=[{"type": "qcode", "data": key}])
                holds = machine.comes_to_light(buttons, ANSWERING if key else BOOTING)
                machine.run("screendump", filename=str(folder / f"screen-{number}.png"), format="png")
                print(
                    f"{'ok' if holds else 'NOT SO'}: {claim} (at {time.monotonic() - began:.0f} s)",
                    flush=True,
                )
                if not holds:
                    return 1
            return 0
        finally:
            qemu.kill()


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
