"""After a game: how much of each result was luck, and how much the choices."""

from typing import NamedTuple

from games.coach import SAME_WORTH, hints
from games.engine.dice import spelled
from games.engine.game import State
from games.engine.moves import Move, Option
from games.odds import Hint, Odds
from games.odds.base import SAME_CHANCE
from games.records import Record


class Mistake(NamedTuple):
    move_number: int  # from 1
    round: int
    chosen: str
    best: str
    cost: float
    text: str


class PlayerReview(NamedTuple):
    """Luck and choices are how much better than par the score is: lower, in a game that the lowest wins."""

    name: str
    score: int
    par: float
    luck: float
    choices: float  # never above nought
    costliest: Mistake | None


class Review(NamedTuple):
    players: tuple[PlayerReview, ...]
    note: str

    def as_json(self) -> dict[str, object]:
        players = [
            player._asdict() | {"costliest": player.costliest and player.costliest._asdict()}
            for player in self.players
        ]
        return {"players": players, "note": self.note}


def review(odds: Odds, record: Record) -> Review:
    if why_not := record.start.game.no_review:
        return Review((), why_not)
    end = record.end
    mistakes: list[list[Mistake]] = [[] for _ in end.players]
    given_up = [0.0] * len(end.players)
    for number, (state, move) in enumerate(zip(record.states(), record.moves, strict=False), 1):
        worths = hints(odds, state)
        if chosen := next((option for option in worths if _is_made_by(option, move)), None):
            given_up[state.seat] += max(hint.worth for hint in worths.values()) - worths[chosen].worth
            if mistake := _mistake(odds, state, worths, chosen, number):
                mistakes[state.seat].append(mistake)
    costs = [sum((mistake.cost for mistake in made), 0.0) for made in mistakes]
    pars, note = odds.pars(record, given_up)
    better = -1 if end.game.lowest_wins else 1
    # Points that were given up for a better chance of winning are neither a mistake nor bad luck.
    pars = [par - better * (spent - cost) for par, spent, cost in zip(pars, given_up, costs, strict=True)]
    note += " Plus is lucky" + ", which here means fewer points" * end.game.lowest_wins + "."
    note += "" if end.game.has_choices else " This game has no choices: it is all luck."
    players = (
        PlayerReview(
            name, score, par, better * (score - par) + cost, 0.0 - cost, max(made, key=_cost, default=None)
        )
        for name, score, par, cost, made in zip(end.players, end.scores, pars, costs, mistakes, strict=True)
    )
    return Review(tuple(players), note)


def _cost(mistake: Mistake) -> float:
    return mistake.cost


def _mistake(
    odds: Odds, state: State, worths: dict[Option, Hint], chosen: Option, number: int
) -> Mistake | None:
    if worths[chosen].best:
        return None
    best = next(option for option, hint in worths.items() if hint.best)
    cost = worths[best].worth - worths[chosen].worth
    if cost <= SAME_WORTH:
        return None
    # Giving up points for a better chance of winning is no mistake.
    chances = {option.key: chance for option, chance in odds.win_chances(state).items()}
    if chances and chances[chosen.key] > chances[best.key] + SAME_CHANCE:
        return None
    showing = f" with {spelled(state.tray.live)}" if state.tray.live else ""
    amount = f"{cost:,.0f}" if cost >= 20 else f"{cost:.2f}"
    text = (
        f'{state.game.round_name} {state.round} ({state.status.lower()}){showing}: "{chosen.label}" '
        f'cost {amount} against "{best.label}".'
    )
    return Mistake(number, state.round, chosen.label, best.label, cost, text)


def _is_made_by(option: Option, move: Move) -> bool:
    if option.needs_dice:
        return option.move.verb == move.verb and option.throws == len(move.values)
    return option.move == Move(move.verb, tuple(sorted(move.values)))
