"""A game as the scoreboard's page shows it, with what the caller says of its latest moves."""

from collections import deque
from itertools import pairwise
from typing import Any

from firmware.stats.game_report import GameReport, overview
from games import Kind, Move, State, listed
from games.records import Record

LONGEST_SHEET = 300  # the latest lines; a page sent to every phone on every throw has to stay small
MOST_CALLS = 24  # a page that is further behind than this has missed them


def _card(state: State) -> list[list[Any]] | None:
    """A line has its label, each seat's points or None, what the dice would score, and its name."""
    cards = [card for seat in range(len(state.players)) if (card := state.game.card(state, seat))]
    would = {option.move.name: option.gain for option in state.options if option.kind is Kind.BOX}
    lines = zip(*(card.boxes for card in cards), strict=True)
    return [
        [line[0].label, [box.points for box in line], would.get(line[0].name), line[0].name] for line in lines
    ] or None


def whole_board(report: GameReport) -> dict[str, Any]:
    """The overview, and the score sheet: a line is [seat, round, points, total, note]."""
    game, sheet = report.state.game, report.state.sheet
    return {
        **overview(report),
        "round_name": game.round_name,
        "lowest_wins": game.lowest_wins,
        "sheet": [entry[:5] for entry in sheet[-LONGEST_SHEET:]],
        "moves": len(report.record.moves),
        "calls": calls(report.record),
        "card": _card(report.state),
        "sheet_cut": len(sheet) > LONGEST_SHEET,
    }


def calls(record: Record) -> list[tuple[int, str, str]]:
    """Each has the move's number from 0, its line, by which a page tells what is new, and any words."""
    states = deque(record.states(), maxlen=MOST_CALLS + 1)
    first = len(record.moves) - len(states) + 1
    return [
        (number, str(move), _words(before, move, after).replace(" × ", " "))
        for number, (move, (before, after)) in enumerate(
            zip(record.moves[first:], pairwise(states), strict=True), first
        )
    ]


def _words(before: State, move: Move, after: State) -> str:
    outcome = after.last
    assert outcome is not None
    if move.verb == "keep" and not after.over:  # the throw or the bank that comes with it is the news
        return ""
    by_name = outcome.ended_turn and before.player not in outcome.text and move.verb != "show"
    sentences = [f"{before.player}: {outcome.text}" if by_name else outcome.text]
    if after.over:
        sentences.append(_ending(after))
    elif after.seat != before.seat or after.round != before.round:
        sentences.append(f"{after.player} to play")
    return " ".join(sentence + "." * (sentence[-1] not in ".!?") for sentence in sentences)


def _ending(state: State) -> str:
    names = state.winner_names
    if state.loser is not None:
        return f"{state.players[state.loser]} loses, and buys the round"
    if len(state.players) == 1 and names:
        return f"{names[0]} ends on {state.scores[0]}" + (f": {state.rating}" if state.rating else "")
    if len(names) > 1:
        return f"{listed(names)} share the win"
    return f"{names[0]} wins" if names else "Game over"
