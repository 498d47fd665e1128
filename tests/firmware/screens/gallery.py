"""Sample screens. Run this module to remake the references and the pictures in the docs."""

from operator import methodcaller as do
from pathlib import Path

from PIL import Image

from firmware.screens import draw
from firmware.store.model import ThrowPictures
from firmware.table import view
from firmware.table.events import (
    GameOffer,
    GameRequested,
    HouseRecords,
    ScoreboardUrl,
    TableDrawn,
    ThrowFound,
)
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
from tests.firmware.table.pub import END_TURN, HOLD, PASS, Pub
from vision.layout import Layout
from vision.logos import Logos
from vision.scene import Arrival, Die, Doubt, Zone

REFERENCES = Path(__file__).parent / "references"
DOCS = Path(__file__).parents[3] / "docs" / "images"

STAR = Logos.from_json((Path(__file__).parents[2] / "vision/samples/logos-v1.json").read_text()).known[0][0]
EIGHT = ("Bartholomew Featherstone", "Zoë", "Αλέξανδρος", "Людмила", "Player 5", "Nguyễn", "Jo", "Player 8")
URL = "http://192.168.100.200:8080/#K7MQ2XWD"
PICTURED = (1, 3, 4, 5, 6)  # the dice in references/throw-*.jpg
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


def at_table(game, players, moves="", *deeds, **options):
    """The display of the real table, after these moves and then these deeds."""
    pub = Pub(game, players, moves=[move.strip() for move in moves.split(";") if move.strip()], **options)
    if game and (tray := pub.state.tray).live:  # or an empty tray would select the choice that keeps nothing
        for zone, values in ((Zone.RAIL, tray.rail), (Zone.FELT, tray.live)):
            for value in values:
                pub.add(value, Arrival.STAYED, zone)
        pub.pull_plug()
    for deed in deeds:
        deed(pub)
    return pub.view.display


def game_screens():
    passed = "roll 1 1 3 4 4; keep 1 1; bank"
    boxes = "roll 1 2 3 4 5; score large-straight; roll 3 3 3 4 5; score threes"
    drive = "roll 1 2 3 3 4 4 5 6 6 1; long 3 3 4 4; keep; roll 1 2 4 5 5 6"
    return {
        "farkle": at_table("farkle", 3, "roll 1 2 3 4 5 5; keep 1; roll 2 4 4 4 6"),
        "thirteen-boxes": at_table(
            "thirteen-boxes", 2, boxes, do("throw", 2, 2, 5, 5, 5), do("to_rail", 5, 5, 5)
        ),
        "share-the-wealth": at_table("share-the-wealth", 3, f"{passed}; roll 1 5 3"),
        "passed": at_table("share-the-wealth", 3, passed),
        "bust": at_table("share-the-wealth", 3, f"{passed}; roll 2 3 6"),
        "plus-minus": at_table("plus-minus", 2, "roll 1 2 3 5 6; roll 2 4 4; roll 3 4"),
        "cargo": at_table("cargo", 4, "roll 6 5 1 2 2; roll 4 5 2", preferences={"coach": True}),
        "frozen": at_table("frozen", 2, "roll 1 3 4 6 6; roll 2 5 3 3 1"),
        "frozen-tag": at_table("frozen-tag", 3, "roll 2 5 5 3 1; roll 6 3", do("press", HOLD)),
        "first-one-out": at_table("first-one-out", 4, "roll 1 1 6 3 4"),
        "how-many": at_table("how-many", 3, "bid 3 4; bid 4 5"),
        "count": at_table("how-many", 3, "bid 4 5; count", do("place", 1, 1, 5, 5, 5, 3), do("wait", 1)),
        "crunch-time-qb": at_table("crunch-time-qb", 2, drive),
        "shut-the-box": at_table("shut-the-box", 3, "roll 4 5; shut 9; roll 2 3; shut 5; roll 1 4"),
        "mexico": at_table("mexico", 4, "roll 3 4; keep; roll 1 2; stop; roll 5 4; stop; roll 2 3"),
        "bar-dice": at_table("bar-dice", 4, "roll 1 1 3 4 4; roll 1 2 5 6 6"),
        "schocken": at_table(
            "schocken",
            3,
            "roll 1 1 5; stop; roll 2 3 5; roll 4 4 4; roll 1 4 5; keep 1; roll 1 3; stop; roll 6 6 3",
        ),
        "421": at_table("421", 3, "roll 4 2 1; roll 6 5 3; roll 3 3 2"),
        "loser": at_table("mexico", 3, "roll 1 2; stop; roll 6 5", do("throw", 3, 1), rules={"lives": "2"}),
    }


def table_screens():
    card = view.RecordCard(
        "Cargo, tonight",
        (
            ("Most wins", "Ann, 3"),
            ("Best game", "Bob, 71"),
            ("Best turn", "Cat, 12"),
            ("Top rating", "Ann, 1,180"),
        ),
    )
    throws = (
        deed
        for dice in ((4,), (2, 3, 3, 5, 6), (1, 3), (2, 6, 6))
        for deed in (do("clear"), do("throw", *dice))
    )
    cocked = (
        do("add", 3, Arrival.THROWN, doubt=Doubt.COCKED),
        do("throw", 6, 2, 1, 4, problem="A die is cocked"),
    )
    turns = "roll 6 5 4 3 3; stop; roll 6 5 4 6 5; stop; roll 6 5 4 1 3; stop"
    typed = do("menu", "Type a throw"), do("type_dice", 3, 3, 3, 4, 6), do("press", END_TURN)
    boxes = "roll 1 2 3 4 5; score large-straight; roll 2 2 5 5 5; score full-house"
    offer = GameOffer("Round 1, table 2", "cargo", ("Ann", "Christopher", "Bob", "Dee"), fixture="f")
    long_offer = GameOffer("From a phone", "share-the-wealth", EIGHT, {"target": "5000"})
    return {
        "idle": at_table(None, 0),
        "records": at_table(
            None, 0, "", do("send", HouseRecords(records=(card,))), do("send", ScoreboardUrl(URL))
        ),
        "offer": at_table(None, 0, "", do("send", TableDrawn(offer))),
        "long-offer": at_table(None, 0, "", do("send", GameRequested(long_offer))),
        "just-throw": at_table(None, 0, "", *throws),
        "menu": at_table(None, 0, "", do("press", PASS)),
        "mending": at_table("cargo", 2, turns, do("menu"), do("press", HOLD)),
        "doubt": at_table("cargo", 2, "", *cocked),
        "typing": at_table("cargo", 2, "", typed[0], do("type_dice", 3, 5), do("press", HOLD)),
        "winner": at_table(
            "cargo", 3, turns.removesuffix("stop"), do("press", END_TURN), rules={"rounds": "1"}
        ),
        "corrected-sheet": at_table(
            "cargo", 3, f"{turns}; {turns}; roll 6 5 4 2 6; stop", *fix_a_die(), do("menu", "Score sheet")
        ),
        "card": at_table("thirteen-boxes", 1, boxes, *typed, do("menu", "Score sheet")),
        "past-throw": past_throw(),
    }


def fix_a_die():
    return do("menu", "Fix a die"), do("press", PASS, PASS)


def past_throw():
    """Its pictures are of the rendered tray, and are kept as files so that no test waits for the renderer."""
    pub = Pub("plus-minus")
    pub.throw(*PICTURED)
    pub.menu("Score sheet")
    pub.answer("Throws")
    pictures = ThrowPictures(*((REFERENCES / f"throw-{part}.jpg").read_bytes() for part in ("tray", "dice")))
    pub.send(ThrowFound(pub.effects[-1].throw, pictures))
    return pub.view.display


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
                choice=ShownChoice(rich.options[0], "Keep 1 5 5 5", 0, 7, "average 12,600, bust 67%"),
            ),
            "Next choice",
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
        "invitation": display(play(played("frozen", ("Player 1", "Player 2")), url=URL)),
        "sheet": display(view.SheetScreen(poor.game, poor), "Earlier", "Back"),
        "shared-win": display(
            view.WinnerScreen(rich.game, rich._replace(over=True, scores=(*rich.scores[:7], 98750))),
            "Sheet",
            "Play again",
        ),
    }


def other_screens():
    rules = (MenuItem("Target", "10,000"), MenuItem("Minutes", "off"), MenuItem("Banker shares", "no"))
    bars = tuple(Bar(share, share - 0.04, share + 0.04) for share in (0.15, 0.16, 0.14, 0.17, 0.15, 0.23))
    layout = Layout(
        0.04,
        ((0.07, 0.13), (0.93, 0.12), (0.94, 0.52), (0.08, 0.53)),
        ((0.07, 0.04), (0.93, 0.03), (0.93, 0.12), (0.07, 0.13)),
    )
    seen = (Die(3, 0.3, 0.3, 0.04), Die(6, 0.7, 0.4, 0.04), Die(1, 0.2, 0.08, 0.04))
    return {
        "house-rules": display(
            view.MenuScreen("House rules", rules, 0, "The total that wins."), "Next", "Change", "Back"
        ),
        "how-to-play": display(
            view.TextScreen("Cargo", "\n".join(GAMES["cargo"].how_to_play[:2]), 0, 2), "Next page", "", "Back"
        ),
        "phones": display(
            view.TextScreen("Phones", "Scan for the scores, and to name the seats.", url=URL), end="Back"
        ),
        "logo": display(
            view.LogoScreen("A new logo", STAR, "What is this face worth? The tray will remember."),
            "It is a 1",
            "It is a 6",
            "Other",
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
    return {**game_screens(), **table_screens(), **hard_screens(), **other_screens()}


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


def docs_sheets():
    """The docs show only what the real table has shown."""
    games, others = game_screens(), table_screens()
    chosen = (
        "records",
        "just-throw",
        "menu",
        "doubt",
        "typing",
        "winner",
        "corrected-sheet",
        "card",
        "past-throw",
    )
    return {
        "screens-games.png": sheet_of(games[name] for name in [*GAMES, "passed", "bust", "loser"]),
        "screens-others.png": sheet_of(others[name] for name in chosen),
    }


def main():
    for name, shown in samples().items():
        save_small(draw(View(shown)), REFERENCES / f"{name}.png")
    for name, sheet in docs_sheets().items():
        save_small(sheet, DOCS / name)


if __name__ == "__main__":
    main()
