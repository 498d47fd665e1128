"""Odds for First One Out, whose round is a race with no choices."""

from functools import reduce

import numpy as np

from games.engine.moves import GameError
from games.odds.base import Odds, Report
from games.odds.cache import load_graph
from games.odds.distribution import MOST_ROUNDS, NEGLIGIBLE, Distribution
from games.odds.graph import END, Scope

ONE_ROUND = Scope(stops=lambda state, after: after.over or after.round != state.round)
MOST_PLAYERS = 4  # five have 140,000 ways to hold their dice, and six nearly two million


class RaceOdds(Odds):
    def round_distributions(self) -> tuple[list[Distribution], float]:
        """The points of a round for each place, from the player who starts it, and its mean length."""
        players = len(self.start.players)
        if players > MOST_PLAYERS:
            raise GameError(
                f"exact odds for {self.start.game.name} go up to {MOST_PLAYERS} players, not {players}"
            )
        graph = load_graph(self.start, ONE_ROUND, self.folder)
        chance, target, gains, *_ = graph.edges
        ends = target == END
        chances = np.zeros((players, gains.max() + 1))
        standing: np.ndarray = np.zeros(len(graph))
        standing[graph.node(self.start)] = 1
        throws, length = 0, 0.0
        while (unfinished := standing.sum()) > NEGLIGIBLE:
            flow = standing[graph.sources] * chance
            for offset in range(players):
                place = (throws + offset) % players
                chances[place] += np.bincount(gains[ends, offset], flow[ends], chances.shape[1])
            standing = np.bincount(target[~ends], flow[~ends], len(graph))
            throws, length = throws + 1, length + float(unfinished)
        return [Distribution(0, row) for row in chances], length

    def report(self) -> Report:
        places, throws = self.round_distributions()
        players, rounds = len(places), self.start.rounds or 1
        anyone = Distribution(0, np.mean([place.chances for place in places], axis=0))
        wins = [float(place.chances[0]) for place in places]
        lines = [
            f"This game has no choices. With {players} players:",
            "",
            f"Mean throws in a round: {throws:.6f}",
            f"One player's round: {anyone.summary()}",
            *anyone.chart(),
            "",
            "Chance of being first out, from the player who starts the round:",
            "  " + "  ".join(f"{chance:.6f}" for chance in wins),
            "",
            f"Total after {rounds:,} round{'s' * (rounds > 1)}:",
        ]
        totals: list[object] = []
        for seat in range(players):
            # The first seat starts the first round, the second the next, and so on.
            times = [len(range((seat - place) % players, rounds, players)) for place in range(players)]
            if rounds > MOST_ROUNDS:
                mean = sum(place.mean * number for place, number in zip(places, times, strict=True))
                totals.append({"mean": mean})
                lines.append(f"  seat {seat + 1}: mean {mean:.1f}")
            else:
                total = reduce(Distribution.plus, map(Distribution.times, places, times))
                totals.append(total.as_json())
                lines.append(f"  seat {seat + 1}: {total.summary()}")
        figures = {"players": players, "mean_round": anyone.mean, "mean_throws": throws, "first_out": wins}
        return Report(figures | {"round": anyone.as_json(), "totals": totals}, lines)
