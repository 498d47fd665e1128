"""The rules, to be read on the display."""

from firmware.table.menus.pages import TextPage
from games import Game, Rules


def changed_rules(game: Game, rules: Rules) -> str:
    return ", ".join(
        f"{rule.label}: {rules[rule.name]}" for rule in game.house_rules if rule.name in rules.changed
    )


def how_to_play(game: Game, rules: Rules) -> TextPage:
    changed = changed_rules(game, rules)
    paragraphs = (*game.how_to_play, changed and f"House rules here. {changed}.", game.credit)
    return TextPage(game.name, tuple(filter(None, paragraphs)))
