"""The switches that anyone at the table may set."""

from dataclasses import dataclass, replace
from typing import Any

from firmware.table.menus.pages import Item, ListPage, Menu
from firmware.table.state import Table, do

SWITCHES = {
    "sound": ("Sound", "Beeps for a throw, a doubt, a bust and a win."),
    "coach": ("Coach", "Shows the worth and risk of each choice. A coached game sets no record."),
    "throw_for_house": ("Throw for the house", "A person throws real dice for the house's seats."),
}


@dataclass(frozen=True)
class SettingsMenu(ListPage):
    def contents(self, table: Table) -> Menu:
        return "Settings", [_switch(name, getattr(table.preferences, name)) for name in SWITCHES]


def _switch(name: str, on: bool) -> Item:
    label, note = SWITCHES[name]
    return Item(label, do(_set, {name: not on}), "on" if on else "off", note, "Change")


def _set(table: Table, changes: dict[str, Any]) -> Table:
    return replace(table, preferences=replace(table.preferences, **changes))
