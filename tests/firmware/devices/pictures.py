"""Run this module to remake the docs' pictures of the phone's page, the console and the overlay."""

import io
import re
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from tests.firmware.devices import paired
from tests.firmware.screens.gallery import DOCS, save_small
from tests.firmware.web.boards import TV
from vision.render.tray import SimulatedTray


def picture_of(page, **options):
    return Image.open(io.BytesIO(page.screenshot(**options)))


def main():
    tray = SimulatedTray(seed=4)
    tray.wait(0.5)
    tray.throw([1, 1, 3, 4, 5])
    jpegs = [paired.jpeg_of(picture) for picture, _ in tray.film(paired.FPS)]
    game = ("play", "share-the-wealth", "--players", "Ann,Bob,Cy", "--scoreboard")
    with tempfile.TemporaryDirectory() as folder:
        (lens := Path(folder, "video.mjpeg")).write_bytes(jpegs[0])
        with (
            paired.inviting(Path(folder, "data"), *game) as program,
            paired.chromium_filming(lens) as browser,
            paired.opened(
                browser, program.phone, {"width": 760, "height": 340}, paired.REEL, permissions=paired.ALLOWED
            ) as phone,
            paired.opened(browser, program.tablet, TV) as tablet,
        ):
            paired.load_reel(phone, jpegs, len(jpegs) - 8)
            phone.tap("#start")
            expect(phone.locator("#read")).to_have_text("1 1 3 4 5")
            expect(tablet.locator("#spoken")).to_contain_text("Dice: 1, 1")
            expect(tablet.locator("body")).not_to_have_class(re.compile("green"))
            expect(phone.locator("#advice")).to_have_text("Every die is read")
            save_small(picture_of(phone).convert("RGB"), DOCS / "phone-camera.png")
            save_small(picture_of(tablet).convert("RGB").resize((800, 450)), DOCS / "console.png")
            tablet.goto(f"{program.scoreboard}overlay")
            expect(tablet.locator(".throw")).to_be_visible()
            overlay = picture_of(tablet, omit_background=True).convert("RGBA").crop((0, 500, 720, 720))
    ground = Image.new("RGBA", overlay.size, "#5d7a8c")
    save_small(Image.alpha_composite(ground, overlay).convert("RGB"), DOCS / "overlay.png")


if __name__ == "__main__":
    main()
