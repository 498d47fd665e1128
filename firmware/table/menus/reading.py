"""Pages that are only read: the rules, and the way to the scoreboard."""

from dataclasses import dataclass

from firmware.table.menus.pages import BACK, TextPage
from firmware.table.state import Dialog, Page, Table
from firmware.table.view import TextScreen
from games import Game, Rules


@dataclass(frozen=True)
class Phones(Page):
    def dialog(self, table: Table) -> Dialog:
        scan = "Scan this to follow the scores, and to name the players."
        screen = TextScreen("Phones", scan if table.url else "The scoreboard is off.", url=table.url)
        return Dialog(screen, (None, None, BACK))


def changed_rules(game: Game, rules: Rules) -> str:
    return ", ".join(
        f"{rule.label}: {rules[rule.name]}" for rule in game.house_rules if rule.name in rules.changed
    )


def how_to_play(game: Game, rules: Rules) -> TextPage:
    changed = changed_rules(game, rules)
    paragraphs = (*game.how_to_play, changed and f"House rules here. {changed}.", game.credit)
    return TextPage(game.name, tuple(filter(None, paragraphs)))
