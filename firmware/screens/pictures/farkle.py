"""The points of the turn, the dice that made them, and what it would take to bank or to lead."""

from firmware.screens import text
from firmware.screens.canvas import Canvas
from firmware.screens.dice import faces
from firmware.screens.pictures.common import draw_figure, draw_slots, draw_throw, finished_turn, turn_in_view
from firmware.screens.theme import AMBER, GOLD, RED, SOFT, Box
from firmware.table.view import PlayScreen, ScreenTone
from games.rules.farkle import DICE, Run, best_rival, least_bank


def draw(canvas: Canvas, screen: PlayScreen, box: Box) -> None:
    run: Run = turn_in_view(screen)
    top, throw = box.split_top(box.height * 9 // 20)
    figure, right = top.split_left(80)
    caption, rail = right.split_left(2)[1].split_top(15)
    lost = screen.tone is ScreenTone.BAD and run.points
    draw_figure(
        canvas, "Lost" if lost else "This turn", text.number(run.points), figure, RED if lost else GOLD
    )
    aim = None if finished_turn(screen) else _aim(screen, run)
    canvas.label(aim or "Kept", caption, 13 if aim else 12, AMBER if aim else SOFT, "centre", bold=bool(aim))
    draw_slots(canvas, faces(run.kept), DICE, rail)
    draw_throw(canvas, screen, throw)


def _aim(screen: PlayScreen, run: Run) -> str | None:
    state = screen.state
    if run.last_turns is not None and (behind := best_rival(state) - state.scores[state.seat]) >= run.points:
        return f"Beat {text.number(behind)}"
    least = least_bank(state, state.seat)
    return f"Need {text.number(least)} to bank" if run.points < least else None
