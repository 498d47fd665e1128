"""Seeded nights of random hands and presses. Run this module to record the moves that they make.

`samples/nights.txt` was recorded with version 0.1.0. The nights keep clear of what has been changed on
purpose since: hasty presses, restarts, late fixes, a count of none, the next game, and the answer
selected in a question that was held over, which a later throw used to reset.
"""

import random
import zlib
from pathlib import Path

from games import GAMES, Kind
from tests.firmware.table.mashing import HANDS, Thoughtless, faces
from tests.firmware.table.pub import END_TURN, HOLD, PASS
from vision.scene import Arrival, Doubt

RECORDING = Path(__file__).with_name("samples") / "nights.txt"
NIGHTS, DEEDS = 320, 100
RELEASED = [game for game in GAMES if game not in ("farkle", "thirteen-boxes")][:8]
RULES = (
    {},
    {"must-take": "no", "share": "yes"},
    {"reroll": "both"},
    {"raise": "strict"},
    {"faces": "IRSSLL"},
)


def throw(pub, chance, **how):
    """After a random legal choice, made with the hands."""
    state = pub.state
    while not (option := chance.choice(state.options)).needs_dice and option.kind in (Kind.KEEP, Kind.PLAY):
        if (state := state.apply(option.move)).over:
            return
    pub.clear(seen=False)
    pub.place(*state.tray.rail, *state.tray.held, seen=chance.random() < 0.5)
    if pub.rail and chance.random() < 0.7:
        pub.to_rail(*state.tray.rail)
    if pub.felt and chance.random() < 0.1:
        pub.knock(chance.choice(pub.felt), chance.randint(1, 6), noticed=chance.random() < 0.5)
    pub.throw(*faces(chance, option.throws + chance.choice([0] * 8 + [-1, 1])), **how)


def cocked_die(pub, chance):
    pub.add(chance.randint(1, 6), Arrival.THROWN, doubt=Doubt.COCKED)
    pub.look(problem="A die is cocked")


def press(pub, chance):
    button = chance.choice([HOLD, PASS, PASS, END_TURN])
    pub.wait(1.2)
    label = pub.labels[button]
    if label not in ("Accept 0", "None?") and (label, pub.question) != ("Another", "Did this count?"):
        pub.press(button, after=0.8)


def undo(pub, chance):
    if pub.moves:
        pub.menu("Undo")
        pub.press(END_TURN)


DEEDS_OF_A_NIGHT = [
    *HANDS[:-2],
    *[throw] * 10,
    *[press] * 10,
    lambda pub, chance: throw(pub, chance, arrival=Arrival.UNKNOWN),
    lambda pub, chance: throw(pub, chance, problem="There is glare"),
    lambda pub, chance: pub.look(missed_throw=True),
    cocked_die,
    undo,
]


def night(seed):
    """One line: the game, how many moves stood at the end, and a checksum of those after every deed."""
    chance, game = random.Random(seed), GAMES[RELEASED[seed % 8]]
    known = {rule.name for rule in game.house_rules}
    rules = chance.choice([rules for rules in RULES if known >= set(rules)])
    pub, checksum = Thoughtless(game.id, 3, rail=chance.random() < 0.5, rules=rules), 0
    for _ in range(DEEDS):
        if not pub.state.over:
            chance.choice(DEEDS_OF_A_NIGHT)(pub, chance)
            checksum = zlib.crc32(
                repr([tuple(map(str, move)) for move in pub.step.played.moves]).encode(), checksum
            )
    return f"{seed} {game.id} {len(pub.moves)} {checksum:08x}"


if __name__ == "__main__":
    RECORDING.write_text("".join(f"{night(seed)}\n" for seed in range(NIGHTS)))
