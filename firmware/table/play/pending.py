"""What is pending between two moves is stored with the game, so that a power cut does not lose it."""

from dataclasses import field
from typing import Any

from firmware.store.model import Source
from firmware.table.history import Made
from firmware.table.immutable import Value
from firmware.table.referee.choices import choice_of, route_of
from firmware.table.referee.keep_evidence import Selection
from firmware.table.referee.rulings import MISSED, MaybeThrown, NeedsBox, Offer, Query, WhichChoice
from firmware.table.referee.tray_memory import recalled
from firmware.table.state import Table
from games import Kind, Move, State

PENDING = "pending"  # the key in the game's `extra`
VERSION = 1


class Pending(Value):
    selection: Selection = field(default_factory=Selection)
    held_over: tuple[Query, ...] = ()
    undone: tuple[tuple[Made, ...], ...] = ()


def with_pending_noted(table: Table) -> Table:
    if table.active is None:
        return table
    extra, noted = table.match.played.extra, _as_json(table)
    if noted == extra.get(PENDING):
        return table
    others = {key: value for key, value in extra.items() if key != PENDING}
    return table.with_game(match=table.match.noting(extra=others | {PENDING: noted} if noted else others))


def _as_json(table: Table) -> dict[str, Any] | None:
    referee = table.referee
    # After a power cut the dice that lie there are no throw, so a question about them is held over.
    queries = referee.suspended().held_over if referee.ruling.offers else referee.held_over
    picked, undone = referee.selection.picked, table.game.undone
    if not (picked or queries or undone):
        return None
    kept = referee.selection.seen if picked and picked.options[0].kind is Kind.BOX else None
    return {
        "version": VERSION,
        **({"kept": list(map(str, kept.moves))} if kept else {}),  # beside the box that is picked
        "picked": [str(move) for move in picked.moves] if picked else [],
        "by_button": referee.selection.by_button,
        "questions": [
            {
                "about_the_dice": query.about_the_dice,
                "offers": list(map(_offer_as_json, query.offers)),
            }
            for query in queries
        ],
        "undone": [[[str(move), source.value] for move, source in made] for made in undone],
    }


def _offer_as_json(offer: Offer) -> dict[str, Any]:
    logos = sorted([known.value, known.logo.hex()] for known in offer.tray.thrown if known.logo)
    stored: dict[str, Any] = {"label": offer.label, "moves": list(map(str, offer.moves))}
    return stored | ({"logos": logos} if logos else {})


def read_pending(stored: Any, state: State) -> Pending:
    """What cannot be understood is dropped: the game itself must still open."""
    try:
        if stored["version"] != VERSION:
            return Pending()
        picked = choice_of(state, map(Move.from_text, stored["picked"])) if stored["picked"] else None
        kept = choice_of(state, map(Move.from_text, stored["kept"])) if stored.get("kept") else None
        return Pending(
            Selection(picked, picked is not None and stored["by_button"] is True, kept),
            tuple(_query(question, state) for question in stored["questions"]),
            tuple(
                tuple((Move.from_text(line), Source(source)) for line, source in made)
                for made in stored["undone"]
                if made
            ),
        )
    except (AttributeError, LookupError, TypeError, ValueError):
        return Pending()


def _query(stored: Any, state: State) -> Query:
    offers = []
    for offer in stored["offers"]:
        moves = [Move.from_text(line) for line in offer["moves"]]
        if route := route_of(state, moves):
            route.choice.after.apply(moves[-1])  # refuses dice that no die shows
            logos = ((value, bytes.fromhex(descriptor)) for value, descriptor in offer.get("logos", ()))
            offers.append(Offer(route, recalled(moves[-1].values, logos), str(offer["label"])))
    boxes = all(offer.moves[0].name for offer in offers)
    kind = MaybeThrown if stored["about_the_dice"] else NeedsBox if boxes else WhichChoice
    return kind("Did this count?", "", tuple(offers)) if offers else MISSED
