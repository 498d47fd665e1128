"""A game as the pages show it."""

from typing import Any

from firmware.pubnight.calls import calls
from firmware.pubnight.report import GameReport
from firmware.table.effects import FreeThrow
from firmware.table.names import is_guest
from games import Kind, State

LONGEST_SHEET = 300  # the latest lines; a page sent to every phone on every throw has to stay small


def glance(report: GameReport) -> dict[str, Any]:
    """Who is playing, the scores and the last throw."""
    state = report.state
    last, throw = state.last, state.last_throw
    boxed = state.tray.live or (last.aside if last else ())
    in_hand = boxed if state.game.card(state, state.seat) else ()  # a box takes the kept dice too
    return {
        "id": report.uid,
        "name": state.game.name,
        "rules": state.rules.in_words,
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
        "throw": throw and {"seat": throw.seat, "dice": in_hand or throw.move.values},
        "outcome": last and {"text": last.text, "tone": last.tone.name.lower()},
    }


def _card(state: State) -> list[list[Any]] | None:
    """A line has its label, each seat's points or None, what the dice would score, and its name."""
    cards = [card for seat in range(len(state.players)) if (card := state.game.card(state, seat))]
    would = {option.move.name: option.points for option in state.options if option.kind is Kind.BOX}
    lines = zip(*(card.boxes for card in cards), strict=True)
    return [
        [line[0].label, [box.points for box in line], would.get(line[0].name), line[0].name] for line in lines
    ] or None


def whole_board(report: GameReport) -> dict[str, Any]:
    """The glance, and the score sheet: a line is [seat, round, points, total, note]."""
    game, sheet = report.state.game, report.state.sheet
    return {
        **glance(report),
        "round_name": game.round_name,
        "lowest_wins": game.lowest_wins,
        "sheet": [entry[:5] for entry in sheet[-LONGEST_SHEET:]],
        "moves": len(report.record.moves),
        "calls": calls(report.record),
        "card": _card(report.state),
        "sheet_cut": len(sheet) > LONGEST_SHEET,
    }


def free_throw(throw: FreeThrow) -> dict[str, Any]:
    return {"number": throw.number, "dice": throw.dice, "total": sum(throw.dice)}
