"""A pub's stored games, and what a worn card does to them."""

import random
from dataclasses import replace
from functools import cache

from firmware.store.database import FILE_NAME, PAGE
from firmware.store.games import GameStore
from tests.firmware.sidecar.night import first_moves, random_game


@cache
def _kinds():
    games = ("cargo", "frozen", "plus-minus", "first-one-out")
    return [random_game(game, ("Ann", "Bob", "Zoë"), seed) for game in games for seed in range(3)]


def fill(data, count=200):
    """Finished games, and an unfinished one last. Returns them by number."""
    chance = random.Random(count)
    games = [replace(chance.choice(_kinds()), extra={"id": number}) for number in range(count)]
    games[-1] = first_moves(games[-1], 5)
    with GameStore(data) as store:
        store.add_all((game, 1.7e9 + 600 * at) for at, game in enumerate(games))
        store.set_note("preferences", {"sound": False})
        return {game.number: game for game in store}


def stored(data):
    with GameStore(data) as store:
        return {game.number: game for game in store}


def zero_page(image, number):
    image[number * PAGE : (number + 1) * PAGE] = bytes(PAGE)


def flip_bit(image, chance):
    image[chance.randrange(len(image))] ^= 1 << chance.randrange(8)


def spoil(data, how, *where):
    image = bytearray((data / FILE_NAME).read_bytes())
    how(image, *where)
    (data / FILE_NAME).write_bytes(image)
    return bytes(image)


def page_with(data, text):
    return (data / FILE_NAME).read_bytes().index(text.encode()) // PAGE


def changed(before, after):
    """The numbers of the games that are missing or differ."""
    return {
        n for n, game in before.items() if n not in after or replace(after[n], change=game.change) != game
    }
