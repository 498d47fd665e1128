"""The drive on a football field, with what each length scores."""

from firmware.screens import text
from firmware.screens.canvas import Canvas
from firmware.screens.dice import draw_die
from firmware.screens.pictures.common import draw_throw, turn_in_view
from firmware.screens.theme import FELT_LINE, GOLD, RED, SOFT, WHITE, Box, Colour
from firmware.table.view import Mark, PlayScreen, ShownDie
from games.rules.crunch_time_qb import DICE, SHORTEST_SCORING_DRIVE, Drive, play_of, result

TURF: tuple[Colour, Colour] = ((30, 112, 60), (24, 96, 50))
END_ZONE: Colour = (30, 62, 128)
TOUCHDOWN = 9
LONGEST_ROW = 7
CAPTION = 11  # pixels
BALL: Colour = (232, 150, 80)


def draw(canvas: Canvas, screen: PlayScreen, box: Box) -> None:
    drive: Drive = turn_in_view(screen)
    settled = len(drive.dice) if drive is not screen.preview.turn else len(screen.state.turn.dice)
    field, throw = box.split_top(35)
    for i, strip in enumerate(field.columns(DICE)):
        length = i + 1
        canvas.fill(strip, END_ZONE if length >= TOUCHDOWN else TURF[i % 2])
        canvas.fill(strip.split_top(14 * (length in (8, 10)))[1]._replace(width=1), FELT_LINE)
        caption, spot = strip.split_top(14)
        if i < min(len(drive.dice), SHORTEST_SCORING_DRIVE - 1):
            letter = screen.state.rules["faces"][drive.dice[i] - 1]
            canvas.label(letter, caption, 11, WHITE, "centre", bold=False)
        if i < len(drive.dice):
            look = Mark.PLAIN if i < settled else Mark.GOLDEN
            draw_die(canvas, ShownDie(drive.dice[i], look), spot.x + 2, spot.y + 1, spot.width - 3)
        elif i >= DICE - drive.removed:  # a lost die: the drive cannot get this far
            canvas.icon("cross", spot.centre, spot.middle, 11, RED)
        elif i == len(drive.dice):
            canvas.icon("ball", spot.centre, spot.middle, 17, BALL)
    *_, goal, touchdown = field.split_top(15)[0].columns(DICE // 2)
    canvas.label(f"FG {result(SHORTEST_SCORING_DRIVE)[0]}", goal, 12, GOLD, "centre")
    canvas.label(f"TD {result(TOUCHDOWN)[0]}/{result(DICE)[0]}", touchdown, 12, GOLD, "centre", smallest=11)
    canvas.outline(field, WHITE, 0)
    _draw_plays(canvas, screen, throw.split_top(1)[1])


def _draw_plays(canvas: Canvas, screen: PlayScreen, box: Box) -> None:
    """The throw, with the play that each die shows written under it where they fit in one row."""
    if not 0 < len(screen.dice) <= LONGEST_ROW:
        draw_throw(canvas, screen, box)
        return
    dice, captions = box.split_top(box.height - 11)
    places = draw_throw(canvas, screen, dice, largest=32)
    faces = screen.state.rules["faces"]
    plays = [
        play_of(die.value, faces).replace("incomplete", "inc.") if die.value else "" for die in screen.dice
    ]
    if any(text.measure(play, CAPTION, bold=False) > places[0].width - 2 for play in plays):
        plays = [play[:1].upper() for play in plays]  # as on the field above
    for play, place in zip(plays, places, strict=True):
        canvas.label(play, Box(place.x, captions.y, place.width, 13), CAPTION, SOFT, "centre", bold=False)
