"""The rules of the games, their records and their odds."""

from games.engine.dice import FACES, Dice, counted, listed, spelled
from games.engine.game import Game, State
from games.engine.house_rules import HouseRule, Rules, split_rules
from games.engine.moves import TIME, GameError, IllegalMove, Kind, Move, Option, UnknownGame, leave, roll
from games.engine.names import tidy_name
from games.engine.outcome import Outcome, Tone, Tray
from games.engine.sheet import Entry
from games.rules import GAMES, find_game
