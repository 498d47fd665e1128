"""The table as a function: from its state and one event to its next state, a view and effects."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from firmware.store.model import Played
from firmware.table import events
from firmware.table.effects import Effect, Say
from firmware.table.history import replayed
from firmware.table.menus.calibration import CalibrationOffer, answer_calibration_offer, on_calibration
from firmware.table.menus.fairness import on_faces_counted
from firmware.table.menus.logos import ask_about_logos
from firmware.table.menus.owner import on_pin_tried, relock
from firmware.table.menus.score_sheet import on_throw_found
from firmware.table.modes.current import in_due_mode
from firmware.table.modes.idle import doze, stir
from firmware.table.play.clock import run_clock
from firmware.table.play.house_and_coach import consult, on_thought
from firmware.table.play.pending import with_pending_noted
from firmware.table.play.scenes import on_input_ended, on_scene, settle, view_lost
from firmware.table.play.seating import on_names_offered, on_seats_named, take_up
from firmware.table.preferences import read_preferences
from firmware.table.presenter import dialog_of, signalling, view_of
from firmware.table.presses import lock_changed_buttons, on_gesture
from firmware.table.referee.game_changes import Why
from firmware.table.state import CAMERA, Machine, Table
from firmware.table.view import View
from games import GameError
from vision.scene import Scene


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
        return None if self.table.sitting is None else self.table.match.played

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
    machine = Machine(headless, owner, odds_folder)
    table = Table(now, seed, machine, read_preferences(preferences), active_at=now, recent=tuple(recent))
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
    table = relock(doze(run_clock(replace(table, now=now), passed)))
    contacts, gestures = table.contacts.after(event, now)
    if contacts is not table.contacts:
        table = replace(table, contacts=contacts)
    for gesture in gestures:
        table = settle(on_gesture(in_due_mode(table), gesture))
    table = in_due_mode(_on_event(in_due_mode(table), event))
    return _finish(table if table.pages else table.mode.act(table))


def _finish(table: Table) -> Step:
    table = in_due_mode(with_pending_noted(consult(table)))
    dialog = dialog_of(table)
    table = lock_changed_buttons(table, dialog)
    tick_after = 0.04 if table.contacts.busy else 0.125 if signalling(table) else 0.25
    return Step(replace(table, outbox=()), view_of(table, dialog), table.outbox, tick_after)


def _on_event(table: Table, event: events.Event) -> Table:
    match event:
        case Scene():
            return ask_about_logos(on_scene(table, event))
        case events.CameraStarted():
            table = _camera_changed(table, None)
            return replace(table, referee=replace(table.referee, has_rail=event.has_rail))
        case events.CameraLost():
            return _camera_changed(table, event.reason or "No camera")
        case events.Stirred():
            return stir(table)
        case events.Trouble():
            return _troubled(table, event.key, event.text)
        case events.InputEnded():
            return on_input_ended(table)
        case events.CalibrationShown():
            return on_calibration(table, event)
        case events.Thought():
            return on_thought(table, event)
    return _on_news(table, event)


def _on_news(table: Table, event: events.Event) -> Table:
    """From the store, the scoreboard and the owner's desk."""
    match event:
        case events.Invitation():
            return replace(table, url=event.url)
        case events.SeatsNamed():
            return on_seats_named(table, event)
        case events.NamesOffered():
            return on_names_offered(table, event)
        case events.OwnerNews():
            return replace(table, owner=event)
        case events.PinTried():
            return on_pin_tried(table, event)
        case events.HouseNews():
            return replace(table, news=event)
        case events.PreferencesFound():
            return replace(table, preferences=table.preferences.over(read_preferences(event.stored)))
        case events.FacesCounted():
            return on_faces_counted(table, event)
        case events.ThrowFound():
            return on_throw_found(table, event)
    return table


def _troubled(table: Table, key: str, text: str | None) -> Table:
    others = {other: warning for other, warning in table.troubles.items() if other != key}
    return replace(table, troubles=others | {key: text} if text else others)


def _camera_changed(table: Table, trouble: str | None) -> Table:
    return view_lost(_troubled(table, CAMERA, trouble))
