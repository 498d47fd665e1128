"""From a gesture to the command that the player saw on that button."""

from dataclasses import replace

from firmware.table.buttons import Gesture, Stroke
from firmware.table.menus.owner import owners_menu
from firmware.table.modes.current import leave_for
from firmware.table.presenter import dialog_of
from firmware.table.state import Action, Dialog, Table


def on_gesture(table: Table, gesture: Gesture) -> Table:
    if gesture.stroke is Stroke.OWNER:
        return leave_for(table.woken(), owners_menu(table)) if table.platform.owner else table
    dialog, hold_used = dialog_of(table), table.hold_used
    held = dialog.hold[gesture.button]
    if gesture.stroke is Stroke.HOLD:
        table = replace(table, hold_used=held is not None)
        return table if held is None else held.command.run(table.woken())
    if gesture.stroke is Stroke.REPEAT:
        return held.command.run(table) if held is not None and held.repeats and hold_used else table
    if gesture.stroke is Stroke.SLOW_PRESS and hold_used:
        return table
    return _on_press(lock_changed_buttons(table, dialog), gesture, dialog.press[gesture.button])


def _on_press(table: Table, press: Gesture, action: Action | None) -> Table:
    locked = replace(table, lockout=table.lockout.locking(press.button, table.now))
    if not table.lockout.allows(press):
        return locked
    if action is None:
        return table
    table = table if action.command.steps else locked
    return action.command.run(table.woken() if action.command.wakes else table)


def lock_changed_buttons(table: Table, dialog: Dialog) -> Table:
    lockout = table.lockout.showing(tuple(_meaning(table, action) for action in dialog.press), table.now)
    return table if lockout is table.lockout else replace(table, lockout=lockout)


def _meaning(table: Table, action: Action | None) -> object:
    """Equal for as long as a button does the same thing."""
    if action is None:
        return None
    if action.command.steps:
        return type(table.top), action.label
    return type(table.top), action, table.active and len(table.match)
