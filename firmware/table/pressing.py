"""From a gesture to the command that the player saw on that button."""

from dataclasses import replace

from firmware.table.menus.owner import owners_menu
from firmware.table.modes.due import leave_for
from firmware.table.panel.gestures import Gesture, Stroke
from firmware.table.panel.rests import Rests
from firmware.table.showing import dialog_of
from firmware.table.state import Action, Dialog, Table


def on_gesture(table: Table, gesture: Gesture) -> Table:
    if gesture.stroke is Stroke.OWNER:
        return leave_for(table.woken(), owners_menu(table)) if table.machine.owner else table
    dialog, hold_used = dialog_of(table), table.buttons.hold_used
    held = dialog.hold[gesture.button]
    if gesture.stroke is Stroke.HOLD:
        table = replace(table, buttons=replace(table.buttons, hold_used=held is not None))
        return table if held is None else held.command.run(table.woken())
    if gesture.stroke is Stroke.REPEAT:
        return held.command.run(table) if held is not None and held.repeats and hold_used else table
    if gesture.stroke is Stroke.SLOW_PRESS and hold_used:
        return table
    return _on_press(rest_changed_buttons(table, dialog), gesture, dialog.press[gesture.button])


def _on_press(table: Table, press: Gesture, action: Action | None) -> Table:
    rests = table.buttons.rests
    rested = _with_rests(table, rests.resting(press.button, table.now))
    if not rests.allows(press):
        return rested
    if action is None:
        return table
    table = table if action.command.steps else rested
    return action.command.run(table.woken() if action.command.wakes else table)


def rest_changed_buttons(table: Table, dialog: Dialog) -> Table:
    meanings = tuple(_meaning(table, action) for action in dialog.press)
    return _with_rests(table, table.buttons.rests.showing(meanings, table.now))


def _meaning(table: Table, action: Action | None) -> object:
    """Equal for as long as a button does the same thing."""
    if action is None:
        return None
    if action.command.steps:
        return type(table.top), action.label
    return type(table.top), action, table.sitting and len(table.match)


def _with_rests(table: Table, rests: Rests) -> Table:
    return (
        table if rests is table.buttons.rests else replace(table, buttons=replace(table.buttons, rests=rests))
    )
