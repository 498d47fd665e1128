"""The table as a function: from its state and one event to its next state, a view and effects."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from firmware.store.model import Played
from firmware.table import events
from firmware.table.effects import Effect, Say
from firmware.table.history import replayed
from firmware.table.immutable import Value
from firmware.table.menus.calibration import CalibrationOffer, answer_calibration_offer, on_calibration
from firmware.table.menus.fairness import on_faces_counted
from firmware.table.menus.logos import ask_about_logos
from firmware.table.menus.owner import on_pin_tried, relock
from firmware.table.menus.score_sheet import on_throw_found
from firmware.table.modes.current import in_current_mode
from firmware.table.modes.idle import fall_asleep, note_motion
from firmware.table.modes.offer import on_game_requested, on_table_drawn
from firmware.table.play.clock import run_clock
from firmware.table.play.house_and_coach import consult, on_solved
from firmware.table.play.pending import with_pending_noted
from firmware.table.play.scenes import on_input_ended, on_scene, settle, view_lost
from firmware.table.play.seating import on_names_offered, on_seats_named, take_up
from firmware.table.preferences import read_preferences
from firmware.table.presenter import dialog_of, signalling, view_of
from firmware.table.presses import lock_changed_buttons, on_gesture
from firmware.table.referee.game_changes import Why
from firmware.table.state import CAMERA, Platform, Table
from firmware.table.view import View
from games import GameError
from vision.scene import Scene


class Step(Value):
    """Store `played` and `preferences` if they have changed, carry out the effects, then show the view."""

    table: Table
    view: View
    effects: tuple[Effect, ...]
    tick_after: float  # send a `Tick` if nothing has happened in this many seconds

    @property
    def played(self) -> Played | None:
        """A new game has a new `extra["id"]`."""
        return None if self.table.active is None else self.table.match.played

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
    recent: Sequence[str] = (),
) -> Step:
    """Begin idle, or in the game `played`: one that a power cut stopped, or a new one with no moves.

    `recent` has the ids of the games that were played here, the latest first.
    """
    platform = Platform(headless, owner, odds_folder)
    table = Table(now, seed, platform, read_preferences(preferences), active_at=now, recent=tuple(recent))
    if played is not None:
        try:
            table = take_up(table, replayed(played), Why.RESTARTED)
        except (GameError, ValueError) as error:
            table = table.emit(Say(f"The last game cannot be carried on: {error}"))
    if table.lineup is not None and not table.playing:
        rules = table.preferences.rules.get(table.lineup.game, table.lineup.rules)
        table = replace(table, lineup=replace(table.lineup.as_guests(), rules=rules), asleep=True)
    if calibrate:
        table = answer_calibration_offer(table.woken(), now=True)
    elif offer_calibration and not table.preferences.calibration_offered:
        table = table.woken().opening(CalibrationOffer())
    return _finish(table)


def step(table: Table, event: events.Event, now: float) -> Step:
    now, passed = max(now, table.now), max(now - table.now, 0.0)
    table = relock(fall_asleep(run_clock(replace(table, now=now), passed)))
    contacts, gestures = table.contacts.after(event, now)
    if contacts is not table.contacts:
        table = replace(table, contacts=contacts)
    for gesture in gestures:
        table = settle(on_gesture(in_current_mode(table), gesture))
    table = in_current_mode(HANDLERS[type(event)](in_current_mode(table), event))
    return _finish(table if table.pages else table.mode.act(table))


def _finish(table: Table) -> Step:
    table = in_current_mode(with_pending_noted(consult(ask_about_logos(table))))
    dialog = dialog_of(table)
    table = lock_changed_buttons(table, dialog)
    tick_after = 0.04 if table.contacts.busy else 0.125 if signalling(table) else 0.25
    return Step(replace(table, outbox=()), view_of(table, dialog), table.outbox, tick_after)


def _with_fault(table: Table, key: str, text: str | None) -> Table:
    others = {other: warning for other, warning in table.faults.items() if other != key}
    return replace(table, faults=others | {key: text} if text else others)


def _on_camera_started(table: Table, event: events.CameraStarted) -> Table:
    table = view_lost(_with_fault(table, CAMERA, None))
    return replace(table, referee=replace(table.referee, has_rail=event.has_rail))


def _on_preferences_found(table: Table, found: events.PreferencesFound) -> Table:
    return replace(table, preferences=table.preferences.over(read_preferences(found.stored)))


HANDLERS: dict[type, Callable[[Table, Any], Table]] = {
    # Time and the buttons are dealt with in `step`.
    **dict.fromkeys((events.Tick, events.ButtonDown, events.ButtonUp), lambda table, _: table),
    Scene: lambda table, scene: on_scene(replace(table, logo_answered=False), scene),
    events.CameraStarted: _on_camera_started,
    events.CameraLost: lambda table, lost: view_lost(_with_fault(table, CAMERA, lost.reason or "No camera")),
    events.MotionSeen: lambda table, _: note_motion(table),
    events.Fault: lambda table, fault: _with_fault(table, fault.key, fault.text),
    events.InputEnded: lambda table, _: on_input_ended(table),
    events.CalibrationShown: on_calibration,
    events.Solved: on_solved,
    events.ScoreboardUrl: lambda table, urls: replace(table, url=urls.url, start_url=urls.start_url),
    events.TableDrawn: on_table_drawn,
    events.GameRequested: on_game_requested,
    events.SeatsNamed: on_seats_named,
    events.NamesOffered: on_names_offered,
    events.OwnerStatus: lambda table, status: replace(table, owner=status),
    events.PinTried: on_pin_tried,
    events.HouseRecords: lambda table, records: replace(table, house_records=records),
    events.PreferencesFound: _on_preferences_found,
    events.FacesCounted: on_faces_counted,
    events.ThrowFound: on_throw_found,
}
