"""Seats the players at tables as even as can be, with as few repeat meetings as a short search finds."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise, permutations
from math import ceil
from random import Random

SMALLEST_TABLE = 3  # unless the owner asks for two, or nothing else will do
SWAPS_WEIGHED = 60_000  # bounds the search by work, so that a seed always gives the same draw
RANDOM_SWAPS = 0.02  # the share that are made blindly, to leave a local minimum


def table_sizes(players: int, seats: int, most: int) -> list[int]:
    """At most `seats` at a table, or up to `most` where a table would otherwise be too small."""
    tables = ceil(players / seats)
    while tables > 1 and players // tables < min(SMALLEST_TABLE, seats) and players <= most * (tables - 1):
        tables -= 1
    return [players // tables + (table < players % tables) for table in range(tables)]


def draw_tables(
    players: Sequence[str], sizes: Sequence[int], earlier: Iterable[Sequence[str]], chance: Random
) -> list[tuple[str, ...]]:
    """`earlier` has the tables of the rounds before. Each new table is in a random order of play."""
    names = chance.sample(players, len(players))
    tables = [list(range(start, end)) for start, end in pairwise(accumulate(sizes, initial=0))]
    if len(tables) > 1:
        tables = _with_fewest_repeats(tables, _costs(names, earlier), chance)
    return [tuple(names[player] for player in chance.sample(table, len(table))) for table in tables]


def _costs(names: Sequence[str], earlier: Iterable[Sequence[str]]) -> list[list[int]]:
    """Of seating each pair together. Squared, so that a third meeting is worse than two second ones."""
    index = {name.casefold(): at for at, name in enumerate(names)}
    met = [[0] * len(names) for _ in names]
    for table in earlier:
        known = [index[name] for name in map(str.casefold, table) if name in index]
        for one, other in permutations(known, 2):
            met[one][other] += 1
    return [[times * times for times in row] for row in met]


def _with_fewest_repeats(tables: list[list[int]], cost: list[list[int]], chance: Random) -> list[list[int]]:
    """Min-conflicts search: a player who faces a repeat makes the swap that helps most."""
    everyone = range(len(cost))
    table_of = [at for at, table in enumerate(tables) for _ in table]
    # What each player costs at each table, as it is seated now.
    costs_at = [[sum(cost[player][other] for other in table) for player in everyone] for table in tables]
    total = sum(costs_at[table_of[player]][player] for player in everyone) // 2
    least, best = total, table_of[:]
    for _ in range(SWAPS_WEIGHED // (len(cost) + 30)):  # a step costs about as much as weighing 30 more
        if least == 0:
            break
        one = chance.choice([player for player in everyone if costs_at[table_of[player]][player]])
        here, with_one = costs_at[table_of[one]], cost[one]
        changes = {
            other: costs_at[table][one]
            + here[other]
            - 2 * with_one[other]
            - costs_at[table][other]
            - here[one]
            for other, table in enumerate(table_of)
            if table != table_of[one]
        }
        limit = max(changes.values()) if chance.random() < RANDOM_SWAPS else min(changes.values())
        other = chance.choice([player for player, change in changes.items() if change <= limit])
        for table, leaves, comes in ((table_of[one], one, other), (table_of[other], other, one)):
            costs_at[table] = [
                now - gone + new
                for now, gone, new in zip(costs_at[table], cost[leaves], cost[comes], strict=True)
            ]
        table_of[one], table_of[other] = table_of[other], table_of[one]
        if (total := total + changes[other]) < least:
            least, best = total, table_of[:]
    return [[player for player in everyone if best[player] == table] for table in range(len(tables))]
