"""Sample screens. Run this module to remake the references and the pictures in the docs."""

from pathlib import Path

from PIL import Image

from firmware.screens import draw
from firmware.table import view
from firmware.table.view import (
    Bar,
    ButtonLabel,
    DisplayContent,
    Mark,
    MenuItem,
    ScreenTone,
    ShownChoice,
    ShownDie,
    View,
)
from games import GAMES, Move
from vision.layout import Layout
from vision.scene import Die

REFERENCES = Path(__file__).parent / "references"
DOCS = Path(__file__).parents[3] / "docs" / "images"

EIGHT = ("Bartholomew Featherstone", "Zoë", "Αλέξανδρος", "Людмила", "Player 5", "Nguyễn", "Jo", "Player 8")
URL = "http://192.168.100.200:8080/#K7MQ2XWD"
MARKS = {"k": Mark.KEPT, "h": Mark.HELD, "o": Mark.OUT, "?": Mark.DOUBT, "c": Mark.CURSOR, "": Mark.PLAIN}


def played(game, players, moves="", **rules):
    state = GAMES[game].start(players.split() if isinstance(players, str) else players, rules)
    return after(state, moves)


def after(state, moves):
    for move in filter(str.strip, moves.split(";")):
        state = state.apply(Move.from_text(move))
    return state


def dice(words):
    """ "1k 3 0": a kept 1, a 3 and a blank."""
    return tuple(ShownDie(int(word[0]) or None, MARKS[word[1:]]) for word in words.split())


def display(screen, hold="", pass_="", end="", warning=""):
    return DisplayContent(screen, (ButtonLabel(hold), ButtonLabel(pass_), ButtonLabel(end, "Menu")), warning)


def play(state, thrown="", selected="", **fields):
    preview = after(state, selected)
    ended = state.last is not None and state.last.ended_turn and "thrower" in fields
    fields = {
        "entry": state.last_entry if ended else None,
        "prompt": preview.prompt,
        "outcome": state.last.text if state.last else "",
        **fields,
    }
    return view.PlayScreen(state.game, state, preview, dice(thrown), **fields)


def game_screens():
    passed = played("share-the-wealth", "Ann Bob Cy", "roll 1 1 3 4 4; keep 1 1; bank")
    bust = after(passed, "roll 2 3 6")
    sums = played("plus-minus", "Ann Bob", "roll 1 2 3 5 6; roll 2 4 4; roll 3 4")
    cargo = played("cargo", "Ann Bob Cy Dee", "roll 6 5 1 2 2; roll 4 5 2")
    frozen = played("frozen", "Ann Bob", "roll 1 3 4 6 6; roll 2 5 3 3 1")
    tag = played("frozen-tag", "Ann Bob Cy", "roll 2 5 5 3 1; roll 6 3")
    out = played("first-one-out", "Ann Bob Cy Dee", "roll 1 1 6 3 4")
    bids = played("how-many", "Ann Bob Cy", "bid 3 4; bid 4 5")
    drive = played(
        "crunch-time-qb", "Ann Bob", "roll 1 2 3 3 4 4 5 6 6 1; long 3 3 4 4; keep; roll 1 2 4 5 5 6"
    )
    return {
        "share-the-wealth": display(
            play(
                after(passed, "roll 1 5 3"),
                "1k 3 5k",
                "keep 1 5",
                last_turn="Ann banked 200",
                choice=ShownChoice("Keep 1 5", 0, 3),
            ),
            "Other keep",
            "Pass the dice",
            "Bank 350",
        ),
        "passed": display(
            play(passed, "1k 1k 3 4 4", tone=ScreenTone.GOOD, last_turn="Ann banked 200", thrower=0)
        ),
        "bust": display(play(bust, "2 3 6", tone=ScreenTone.BAD, last_turn="Bob: bust, lost 200", thrower=1)),
        "plus-minus": display(play(sums, "3 4k")),
        "cargo": display(
            play(
                cargo,
                "4k 5h 2",
                "keep 5",
                tone=ScreenTone.GOOD,
                choice=ShownChoice("Keep the 5", 0, 3, "worth 8.5", best=True),
            ),
            "Other keep",
            "",
            "Score 7",
        ),
        "frozen": display(play(frozen, "1 2k 3 3 5k")),
        "frozen-tag": display(
            play(tag, "3 6", "unfreeze", choice=ShownChoice("Unfreeze 5", 1, 2)), "Score 9", "Unfreeze"
        ),
        "first-one-out": display(play(out, "1o 1o 3 4 6o", thrower=0)),
        "how-many": display(
            play(bids, choice=ShownChoice("4 × 6s", 0, 56)), "Next bid", "Bid 4 × 6s", "Count"
        ),
        "count": display(play(after(bids, "count"), "1k 1k 5k 5k 5k 3o"), end="Accept 5"),
        "farkle": display(
            play(
                played("farkle", "Ann Bob Cy", "roll 1 2 3 4 5 5; keep 1; roll 2 4 4 4 6"),
                "2 4k 4k 4k 6",
                "keep 4 4 4",
                choice=ShownChoice("Keep 4 4 4", 0, 1),
            ),
            end="Bank 500",
        ),
        "thirteen-boxes": display(
            play(
                played(
                    "thirteen-boxes",
                    "Ann Bob",
                    "roll 1 2 3 4 5; score large-straight; roll 3 3 3 4 5; score threes; roll 2 2 5 5 5",
                ),
                "2 2 5h 5h 5h",
                choice=ShownChoice("Full house", 0, 12),
            ),
            "Next box",
            "Box before",
            "Score 25",
        ),
        "crunch-time-qb": display(
            play(drive, "1k 2k 4 5 5 6", "short 1 2", choice=ShownChoice("Short pass +2", 0, 4)),
            "Next play",
            "Make play",
            "Play and end",
        ),
    }


def hard_screens():
    rich = played(
        "share-the-wealth", EIGHT, "roll 1 1 1 1 1; keep 1 1 1 1 1;" * 3 + "roll 1 5 5 5 2", minutes=10
    )
    rich = rich._replace(scores=(10250, 0, 98750, 350, 12000, 4100, 50, 9950))
    poor = played("plus-minus", EIGHT, "roll 1 1 1 1 1; roll 6 6 6; roll 1 1; roll 6;" * 19 + "leave 6")
    many = played(
        "first-one-out", EIGHT[:6], "roll 6 6 6 6 2;" + "".join(f"roll{' 6' * n} 2;" for n in (8, 12, 16))
    )
    return {
        "eight-players": display(
            play(
                rich,
                "1k 2 5k 5k 5k",
                "keep 1 5 5 5",
                seconds_left=272,
                last_turn="Player 8 banked 1,050",
                choice=ShownChoice("Keep 1 5 5 5", 0, 7, "worth 12,600, bust 67%"),
            ),
            "Other keep",
            "Pass the dice",
            "Bank 12,600",
            "Disk full: not saving",
        ),
        "negative": display(play(poor, "6k", last_turn="Αλέξανδρος scored −9")),
        "many-dice": display(play(many, "2 " + "6o " * 16)),
        "ten-dice": display(
            play(
                played("crunch-time-qb", "Ann", "roll 1 2 3 3 4 4 5 6 6 1"),
                "1 1 2 3k 3k 4k 4k 5 6 6",
                "long 3 3 4 4",
            )
        ),
        "seven-dice": display(
            play(
                played(
                    "crunch-time-qb", "Ann", "roll 1 2 3 3 4 4 5 6 6 1; long 3 3 4; keep; roll 1 1 2 2 3 5 6"
                ),
                "1k 1k 2 2 3 5 6",
                "short 1 1",
            )
        ),
        "house-and-emoji": display(
            play(played("frozen", ("Zoë 🎲👍🏽", "House 2", "🇮🇪 Cy")), levels=("", "Shark", ""))
        ),
        "doubt": display(
            play(
                played("cargo", "Ann Bob"),
                "6 2 3? 1 4",
                tone=ScreenTone.DOUBT,
                prompt="A die is cocked: throw that one again",
            ),
            "",
            "It is a 3",
        ),
        "invitation": display(play(played("frozen", ("Player 1", "Player 2")), url=URL)),
        "sheet": display(view.SheetScreen(poor.game, poor), "Earlier", "Back"),
        "shared-win": display(
            view.WinnerScreen(rich.game, rich._replace(over=True, scores=(*rich.scores[:7], 98750))),
            "Sheet",
            "Play again",
        ),
    }


def other_screens():
    card = view.RecordCard(
        "Cargo, tonight",
        (
            ("Most wins", "Ann, 3"),
            ("Best game", "Bob, 71"),
            ("Best turn", "Cy, 12"),
            ("Top rating", "Ann, 1,180"),
        ),
    )
    games = tuple(MenuItem(game.name) for game in GAMES.values())
    rules = (MenuItem("Target", "10,000"), MenuItem("Minutes", "off"), MenuItem("Banker shares", "no"))
    won = played(
        "cargo", "Ann Bob Cy", "roll 6 5 4 3 3; stop; roll 6 5 4 6 5; stop; roll 6 5 4 1 3; stop", rounds=1
    )
    bars = tuple(Bar(share, share - 0.04, share + 0.04) for share in (0.15, 0.16, 0.14, 0.17, 0.15, 0.23))
    layout = Layout(
        0.04,
        ((0.07, 0.13), (0.93, 0.12), (0.94, 0.52), (0.08, 0.53)),
        ((0.07, 0.04), (0.93, 0.03), (0.93, 0.12), (0.07, 0.13)),
    )
    seen = (Die(3, 0.3, 0.3, 0.04), Die(6, 0.7, 0.4, 0.04), Die(1, 0.2, 0.08, 0.04))
    idle = view.IdleScreen("Fancy a game?", "Press a lit button to play")
    return {
        "idle": display(idle, "Games", "Play Cargo"),
        "just-throw": display(
            view.ThrowScreen(dice("2 6 6"), ((1, 3), (2, 3, 3, 5, 6), (4,))), "Other game", "Play", "Players"
        ),
        "records": display(view.IdleScreen(idle.title, idle.text, card, URL), "Games", "Play Cargo"),
        "menu": display(
            view.MenuScreen("Choose a game", games, 2, "Ship, captain and crew, then the cargo scores"),
            "Next",
            "Choose",
            "Back",
        ),
        "mending": display(
            view.MenuScreen(
                "Menu",
                (
                    MenuItem("Undo"),
                    MenuItem("Redo", enabled=False),
                    MenuItem("Fix a die", enabled=False),
                    MenuItem("Score sheet"),
                ),
                1,
                "There is nothing to put back.",
            ),
            "Next",
            "",
            "Back",
        ),
        "house-rules": display(
            view.MenuScreen("House rules", rules, 0, "The total that wins."), "Next", "Change", "Back"
        ),
        "how-to-play": display(
            view.TextScreen("Cargo", "\n".join(GAMES["cargo"].how_to_play[:2]), 0, 2), "Next page", "", "Back"
        ),
        "phones": display(
            view.TextScreen("Phones", "Scan for the scores, and to name the seats.", url=URL), end="Back"
        ),
        "typing": display(
            view.DiceScreen("Type the throw", dice("3 5 2c 0 0"), "Set die 3 of 5"),
            "Change",
            "Next die",
            "Cancel",
        ),
        "question": display(
            view.DiceScreen(
                "Was that a throw?",
                dice("1 2 3 4 5 6 " * 4 + "2?"),
                "The same values came up again",
                ScreenTone.DOUBT,
            ),
            "No",
            "Yes",
        ),
        "winner": display(
            view.WinnerScreen(won.game, won, dice("6k 5k 4k 1 3"), "Cargo 3 + 1 = 4"), "Sheet", "Play again"
        ),
        "fairness": display(
            view.FairnessScreen(
                "Are these dice fair?",
                bars,
                "No: sixes come up too often in 1,200 dice. This judges the set as a whole.",
            ),
            end="Back",
        ),
        "calibration": display(
            view.TrayScreen("Calibration", "Found felt, rail and 3 dice", layout, seen), "Again", "Save"
        ),
    }


def samples():
    return {**game_screens(), **hard_screens(), **other_screens()}


def sheet_of(displays, across=3, gap=8):
    pictures = [draw(View(shown)) for shown in displays]
    down = -(-len(pictures) // across)
    sheet = Image.new("RGB", (across * (320 + gap) - gap, down * (240 + gap) - gap), "white")
    for i, picture in enumerate(pictures):
        sheet.paste(picture, (i % across * (320 + gap), i // across * (240 + gap)))
    return sheet


def save_small(picture, path):
    path.parent.mkdir(exist_ok=True)
    picture.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(path, optimize=True)


def main():
    for name, shown in samples().items():
        save_small(draw(View(shown)), REFERENCES / f"{name}.png")
    games, others = game_screens(), {**other_screens(), **hard_screens()}
    save_small(sheet_of(games[name] for name in [*GAMES, "passed", "bust"]), DOCS / "screens-games.png")
    chosen = (
        "records",
        "just-throw",
        "doubt",
        "typing",
        "eight-players",
        "sheet",
        "winner",
        "fairness",
        "calibration",
    )
    save_small(sheet_of(others[name] for name in chosen), DOCS / "screens-others.png")


if __name__ == "__main__":
    main()
