"""The switches that anyone at the table may set."""

from dataclasses import dataclass, replace

from firmware.table.menus.pages import Item, ListPage
from firmware.table.preferences import Preferences
from firmware.table.state import Command, Table


@dataclass(frozen=True)
class Prefer(Command):
    preferences: Preferences

    def run(self, table: Table) -> Table:
        return replace(table, preferences=self.preferences)


@dataclass(frozen=True)
class SettingsMenu(ListPage):
    def title(self, table: Table) -> str:
        return "Settings"

    def items(self, table: Table) -> list[Item]:
        now = table.preferences
        return [
            _switch(
                "Sound",
                now.sound,
                replace(now, sound=not now.sound),
                "Beeps for a throw, a doubt, a bust and a win.",
            ),
            _switch(
                "Coach",
                now.coach,
                replace(now, coach=not now.coach),
                "Shows the worth and risk of each choice. A coached game sets no record.",
            ),
            _switch(
                "Throw for the house",
                now.throw_for_house,
                replace(now, throw_for_house=not now.throw_for_house),
                "A person throws real dice for the house's seats.",
            ),
        ]


def _switch(label: str, on: bool, switched: Preferences, note: str) -> Item:
    return Item(label, Prefer(switched), "on" if on else "off", note, "Change")
