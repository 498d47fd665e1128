"""The table as a function: from its state and one event to its next state, a view and effects."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from firmware.store.model import Played
from firmware.table import events
from firmware.table.choices import first_picks
from firmware.table.effects import Effect, Say
from firmware.table.faces import face_of, signalling, view_of
from firmware.table.fairness import on_faces_counted
from firmware.table.gestures import Gesture, Kind, feel
from firmware.table.history import replayed
from firmware.table.house import let_house_move
from firmware.table.lineup import as_guests, renamed, take_up
from firmware.table.owner import CalibrationOffer, on_calibration, open_owners_menu, start_calibration
from firmware.table.preferences import read_preferences
from firmware.table.resting import doze
from firmware.table.scoring import choose, dice_taken_up, on_scene, settle
from firmware.table.sight import Sight
from firmware.table.state import Action, Table
from firmware.table.thinking import consult, on_thought
from firmware.table.view import View
from games import TIME, GameError
from vision.scene import Scene

DOUBLE_PRESS = 0.4  # a button that has made a move is deaf until it has been left alone this long
CLOCK_SAVED_EVERY = 5.0
CAMERA = "camera"


@dataclass(frozen=True)
class Step:
    """Store `played` and `preferences` if they have changed, carry out the effects, then show the view."""

    table: Table
    view: View
    effects: tuple[Effect, ...]
    tick_after: float  # send a `Tick` if nothing has happened in this many seconds

    @property
    def played(self) -> Played | None:
        """A new game has a new `extra["id"]`."""
        return None if self.table.match is None else self.table.match.played

    @property
    def preferences(self) -> dict[str, Any]:
        return self.table.preferences.as_json()


def start(
    now: float,
    *,
    seed: int,
    preferences: object = None,
    played: Played | None = None,
    headless: bool = False,
    offer_calibration: bool = False,
    calibrate: bool = False,
    owner: bool = False,
    odds_folder: Path | None = None,
) -> Step:
    """Begin idle, or in the game `played`: one that a power cut stopped, or a new one with no moves."""
    table = Table(now, seed, headless, owner, odds_folder, read_preferences(preferences), active_at=now)
    table = table.but(sight=Sight(restarted=True))
    if played is not None:
        try:
            table = take_up(table, replayed(played))
        except (GameError, ValueError) as error:
            table = table.emit(Say(f"The last game cannot be carried on: {error}"))
    if table.lineup is not None and not table.playing:
        table = table.but(lineup=as_guests(table.lineup), asleep=True)
    if calibrate:
        table = start_calibration(table.but(asleep=False).preferring(calibration_offered=True))
    elif offer_calibration and not table.preferences.calibration_offered:
        table = table.but(asleep=False).opening(CalibrationOffer())
    return _finish(table)


def step(table: Table, event: events.Event, now: float) -> Step:
    table = _pass_time(table, max(now, table.now))
    panel, gestures = feel(table.panel, event, table.now)
    table = table.but(panel=panel)
    for gesture in gestures:
        table = settle(_on_gesture(table, gesture))
    return _finish(let_house_move(_on_event(table, event)))


def _finish(table: Table) -> Step:
    table = consult(table)
    tick_after = 0.04 if table.panel.busy else 0.125 if signalling(table) else 0.25
    return Step(table.but(outbox=()), view_of(table), table.outbox, tick_after)


def _pass_time(table: Table, now: float) -> Table:
    passed, table = now - table.now, table.but(now=now)
    if table.clock and table.playing and len(table.game) and not table.asleep:
        clock = max(0.0, table.clock - passed)
        table = table.but(clock=clock)
        if (table.game.played.seconds_left or 0.0) - clock >= CLOCK_SAVED_EVERY:
            table = table.but(match=table.game.noting(seconds_left=clock))
    # Whatever is being mended or asked about happened before the time ran out.
    busy = table.pages or table.unanswered or (table.moment.verdict and table.moment.verdict.offers)
    if table.clock == 0 and table.playing and not busy and table.state.clock_minutes is not None:
        table = choose(table, [TIME]).but(moment=table.moment)
    return doze(table)


def _on_event(table: Table, event: events.Event) -> Table:
    match event:
        case Scene():
            return on_scene(table, event)
        case events.CameraStarted():
            return _without_sight(table, None).but(has_rail=event.has_rail, camera_lost=False)
        case events.CameraLost():
            return _without_sight(table, event.reason).but(camera_lost=True)
        case events.Trouble():
            return _troubled(table, event.key, event.text)
        case events.InputEnded() if table.playing and first_picks(table.state):
            return choose(table, table.moment.selection.choice(table.state).moves[:1])
        case events.CalibrationShown():
            return on_calibration(table, event)
        case events.Invitation():
            return table.but(url=event.url)
        case events.SeatsNamed():
            return renamed(table, event.names)
        case events.HouseNews():
            return table.but(news=event)
        case events.Thought():
            return on_thought(table, event)
        case events.FacesCounted():
            return on_faces_counted(table, event)
    return table


def _troubled(table: Table, key: str, text: str | None) -> Table:
    others = {other: warning for other, warning in table.troubles.items() if other != key}
    return table.but(troubles=others | {key: text} if text else others)


def _without_sight(table: Table, reason: str | None) -> Table:
    table = dice_taken_up(_troubled(table, CAMERA, reason))
    return table.but(sight=Sight(restarted=True)).meanwhile(verdict=None)


def _on_gesture(table: Table, gesture: Gesture) -> Table:
    if gesture.kind is Kind.OWNER:
        return open_owners_menu(_woken(table)) if table.owner else table
    face = face_of(table)
    held = face.hold[gesture.button]
    if gesture.kind is Kind.HOLD:
        table = table.but(hold_used=held is not None)
        return table if held is None else held.do(_woken(table))
    if gesture.kind is Kind.REPEAT:
        return held.do(table) if held is not None and held.repeats and table.hold_used else table
    if gesture.kind is Kind.SLOW_PRESS and table.hold_used:
        return table
    return _on_press(table, gesture.button, face.press[gesture.button])


def _woken(table: Table) -> Table:
    return table.but(active_at=table.now, asleep=False)


def _on_press(table: Table, button: events.Button, action: Action | None) -> Table:
    deaf, until = table.deaf
    if button in deaf and table.now < until:
        return table.but(deaf=(deaf, max(until, table.now + DOUBLE_PRESS)))
    if action is None:
        return table
    before = table.match
    table = action.do(_woken(table))
    after = table.match
    if after is not None and (
        before is None or len(after) > len(before) or after.played.extra != before.played.extra
    ):
        return table.but(deaf=(frozenset([button]), table.now + DOUBLE_PRESS))
    return table
