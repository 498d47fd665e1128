"""A game's picture is the `draw` of the module named after its id, or else after that of its base class."""

import importlib
import importlib.util
from collections.abc import Callable
from functools import cache

from firmware.screens.canvas import Canvas
from firmware.screens.pictures import plain
from firmware.screens.theme import Box
from firmware.table.view import PlayScreen
from games import Game

Picture = Callable[[Canvas, PlayScreen, Box], None]


@cache
def picture_for(game: Game) -> Picture:
    ids = (vars(kind)["id"] for kind in type(game).__mro__ if "id" in vars(kind))
    names = (f"{__name__}.{each.replace('-', '_')}" for each in ids)
    name = next(filter(importlib.util.find_spec, names), None)
    return importlib.import_module(name).draw if name else plain.draw
