"""The games, one module each. A new game is registered by adding it to `GAMES`."""

from games.engine.game import Game
from games.engine.house_rules import did_you_mean, quoted
from games.engine.moves import UnknownGame
from games.rules.bar_dice import BarDice
from games.rules.cargo import Cargo
from games.rules.crunch_time_qb import CrunchTimeQB
from games.rules.farkle import Farkle
from games.rules.first_one_out import FirstOneOut
from games.rules.four_two_one import FourTwoOne
from games.rules.frozen import Frozen
from games.rules.frozen_tag import FrozenTag
from games.rules.how_many import HowMany
from games.rules.mexico import Mexico
from games.rules.plus_minus import PlusMinus
from games.rules.schocken import Schocken
from games.rules.share_the_wealth import ShareTheWealth
from games.rules.shut_the_box import ShutTheBox
from games.rules.thirteen_boxes import ThirteenBoxes

_IN_MENU_ORDER: tuple[Game, ...] = (
    Farkle(),  # a stranger knows these two
    ThirteenBoxes(),
    ShareTheWealth(),
    PlusMinus(),
    Cargo(),
    Frozen(),
    FrozenTag(),
    FirstOneOut(),
    HowMany(),
    CrunchTimeQB(),
    ShutTheBox(),
    Mexico(),
    BarDice(),
    Schocken(),
    FourTwoOne(),
)

GAMES: dict[str, Game] = {game.id: game for game in _IN_MENU_ORDER}


def find_game(text: str) -> Game:
    """The game with this id, printed name or common name, whatever the case, spacing and punctuation."""
    if text in GAMES:
        return GAMES[text]
    for game in GAMES.values():
        if _letters(text) in map(_letters, (game.id, game.name, *game.other_names)):
            return game
    hint = did_you_mean(
        text.lower(), [*GAMES, *(name for game in GAMES.values() for name in game.other_names)]
    )
    raise UnknownGame(f"there is no game {quoted(text)}{hint}; the games are {', '.join(GAMES)}")


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
