"""The question about a logo, with the logo as the camera saw it."""

from PIL import Image

from firmware.screens import shapes
from firmware.screens.canvas import Canvas
from firmware.screens.headlines import LARGE
from firmware.screens.theme import AMBER, FELT, Box
from firmware.screens.widgets import draw_title
from firmware.table.view import LogoScreen
from vision.logos import picture_of

SIDE = 100


def draw_logo(canvas: Canvas, screen: LogoScreen, body: Box) -> None:
    rest = draw_title(canvas, screen.title, body, ground=AMBER, size=LARGE).inset(4, 4)
    felt, words = rest.split_left(SIDE + 20)
    canvas.fill(felt, FELT, 8)
    corner = felt.centre - SIDE // 2, felt.middle - SIDE // 2
    canvas.image.paste(Image.fromarray(picture_of(screen.look, SIDE)), corner, shapes.rounded(SIDE, SIDE, 18))
    canvas.paragraph(screen.text, words.inset(4, 0), LARGE)
