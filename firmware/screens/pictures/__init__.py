"""A game's own picture is the `draw` of the module named after its id. Any other game gets the plain one."""

import importlib
import importlib.util
from collections.abc import Callable
from functools import cache

from firmware.screens.canvas import Canvas
from firmware.screens.pictures import plain
from firmware.screens.theme import Box
from firmware.table.view import PlayScreen

Picture = Callable[[Canvas, PlayScreen, Box], None]


@cache
def picture_for(game_id: str) -> Picture:
    name = f"{__name__}.{game_id.replace('-', '_')}"
    return importlib.import_module(name).draw if importlib.util.find_spec(name) else plain.draw
