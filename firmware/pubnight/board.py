"""A game as the pages show it."""

from typing import Any

from firmware.pubnight.report import GameReport
from firmware.table.names import is_guest
from games import State

LONGEST_SHEET = 300  # the latest lines; a page sent to every phone on every throw has to stay small


def rules_in_words(state: State) -> str:
    """The house rules that differ from the defaults. Equal words mean equal rules."""
    changed = state.rules.changed
    return ", ".join(
        f"{rule.label}: {changed[rule.name]}" for rule in state.game.house_rules if rule.name in changed
    )


def glance(report: GameReport) -> dict[str, Any]:
    """Who is playing, the scores and the last throw."""
    state = report.state
    last, throw = state.last, state.last_throw
    return {
        "id": report.uid,
        "name": state.game.name,
        "rules": rules_in_words(state),
        "status": report.status.value,
        "marks": report.marks,
        "progress": state.progress,
        "seat": state.seat,
        "prompt": state.prompt,
        "turn": state.status,
        "title": state.rating,
        "players": [
            {
                "name": name,
                "score": state.scores[seat],
                "guest": is_guest(name),
                "house": seat in report.house,
                "gone": seat in state.gone,
                "winner": seat in state.winners,
            }
            for seat, name in enumerate(state.players)
        ],
        "throw": throw and {"seat": throw.seat, "dice": throw.move.values},
        "outcome": last and {"text": last.text, "tone": last.tone.name.lower()},
    }


def whole_board(report: GameReport) -> dict[str, Any]:
    """The glance, and the score sheet: a line is [seat, round, points, total, note]."""
    game, sheet = report.state.game, report.state.sheet
    return {
        **glance(report),
        "round_name": game.round_name,
        "lowest_wins": game.lowest_wins,
        "sheet": [entry[:5] for entry in sheet[-LONGEST_SHEET:]],
        "sheet_cut": len(sheet) > LONGEST_SHEET,
    }
