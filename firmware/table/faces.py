"""Which screen is up, and the view that follows from it."""

from firmware.table.bidding import bid_face, count_face
from firmware.table.choices import of_kind
from firmware.table.effects import Cue
from firmware.table.events import Button
from firmware.table.gestures import stand_in
from firmware.table.house import house_face, house_is_busy
from firmware.table.menu import open_menu
from firmware.table.playing import turn_face
from firmware.table.questions import question_face
from firmware.table.resting import idle_face, left_game_face, winner_face
from firmware.table.scoring import awaits_throw
from firmware.table.state import Action, Face, Table
from firmware.table.view import ButtonLabel, Display, View
from games import Kind

SIGNAL_SECONDS = {Cue.THROW: 1.0, Cue.BUST: 2.0, Cue.WIN: 4.0, Cue.DOUBT: 0.0}
BLINK = 0.25
POOR_SIGHT = 3.0  # seconds


def face_of(table: Table) -> Face:
    face = _face(table)
    menu = Action("" if table.pages else "Menu", open_menu)
    # An action with no label does nothing, so that a button which is dark never surprises.
    first, second, third = (action if action and action.label else None for action in face.press)
    return face._replace(press=(first, second, third), hold=(*face.hold[:2], menu))


def _face(table: Table) -> Face:
    if table.pages:
        return table.pages[-1].face(table)
    if not table.playing:
        over = table.match is not None and table.state.over and not table.asleep
        return winner_face(table) if over else idle_face(table)
    if table.asleep:
        return left_game_face(table)
    if house_is_busy(table):
        return house_face(table)
    if of_kind(table.state, Kind.SHOW):
        return count_face(table)
    if of_kind(table.state, Kind.BID, Kind.CALL):
        return bid_face(table)
    return question_face(table) or turn_face(table)


def signalling(table: Table) -> Cue | None:
    cue, since = table.signal
    return cue if cue is not None and table.now - since < SIGNAL_SECONDS[cue] else None


def view_of(table: Table) -> View:
    face = face_of(table)
    labels = tuple(
        ButtonLabel(press.label if press else "", hold.label if hold else "")
        for press, hold in zip(face.press, face.hold, strict=True)
    )
    cue = signalling(table)
    first_half = cue is not None and int((table.now - table.signal[1]) / BLINK) % 2 == 0
    green = first_half if cue is Cue.WIN else cue is Cue.THROW and not face.doubt
    amber = face.doubt or (cue is Cue.BUST and first_half) or (cue is Cue.WIN and not first_half)
    return View(Display(face.screen, labels, _warning(table)), green, amber, not table.asleep, face.hands)


def _warning(table: Table) -> str:
    """Several warnings take turns."""
    warnings = list(table.troubles.values())
    # With no throw to ask about, this is the only sign that the camera cannot see.
    lasting = table.now - table.moment.still_since >= POOR_SIGHT
    if lasting and table.sight.problem and table.moment.verdict is None and awaits_throw(table):
        warnings.append(table.sight.problem)
    if (stuck := table.panel.stuck) is not None:
        warnings.append(f"{_printed(stuck)} is stuck: hold {_printed(stand_in(stuck))} instead")
    return warnings[int(table.now / 3) % len(warnings)] if warnings else ""


def _printed(button: Button) -> str:
    return button.name.replace("_", " ")
