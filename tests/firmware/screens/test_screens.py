from dataclasses import replace
from functools import partial
from itertools import pairwise
from random import Random
from typing import get_args

import cv2
import numpy as np
import pytest
import segno
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageFilter

from firmware.screens import draw, fonts, headlines, text
from firmware.screens.canvas import Canvas
from firmware.screens.dice import draw_dice
from firmware.screens.pictures import picture_for
from firmware.screens.play import HEADLINE_WIDTH
from firmware.screens.render import SCREENS
from firmware.screens.theme import Box
from firmware.table import view
from firmware.table.events import SeatsNamed
from firmware.table.view import DisplayContent, Mark, ShownDie, View
from games import GAMES
from games.rules.frozen import Frozen
from tests.firmware.screens import first_game, gallery
from tests.firmware.screens.watched import WatchedPub, play_every_game, wander_the_menus
from tests.firmware.table.mashing import proper_throw
from tests.firmware.table.players import Players
from tests.firmware.table.pub import END_TURN, PASS, Pub
from tests.games.keep_any import KeepAny
from tests.needs import need

SAMPLES = gallery.samples()
# Blurred, glyphs that another FreeType smooths or places a little differently stay under this.
TOLERANCE = 30


def difference(one, other):
    blurred = [picture.convert("RGB").filter(ImageFilter.GaussianBlur(3)) for picture in (one, other)]
    return np.asarray(ImageChops.difference(*blurred)).max()


@pytest.fixture
def written(monkeypatch):
    """Draws a screen, and gives the lines of text that it put on the display, after any cutting."""
    lines = []
    rasterise = text.mask
    monkeypatch.setattr(text, "mask", lambda words, *style: lines.append(words) or rasterise(words, *style))

    def written(screen):
        lines.clear()
        draw(View(screen if isinstance(screen, DisplayContent) else DisplayContent(screen)))
        return list(lines)

    return written


@pytest.mark.parametrize("name", SAMPLES)
def test_a_screen_looks_like_its_reference(name):
    if not repr(SAMPLES[name]).isascii():
        need("fonts")
    picture = draw(View(SAMPLES[name]))
    assert (picture.mode, picture.size) == ("RGB", (320, 240))
    with Image.open(gallery.REFERENCES / f"{name}.png") as reference:
        assert difference(picture, reference) < TOLERANCE


def test_the_docs_have_todays_screens():
    need("fonts")
    for name, strip in (first_game.strips() | gallery.docs_sheets()).items():
        with Image.open(gallery.DOCS / name) as pictured:
            assert difference(strip, pictured) < TOLERANCE


def test_the_comparison_notices_one_wrong_die():
    shown = SAMPLES["bust"]
    wrong = replace(shown, screen=replace(shown.screen, dice=gallery.dice("2 2 6")))
    assert difference(draw(View(shown)), draw(View(wrong))) > TOLERANCE


def test_every_kind_of_screen_is_drawn_and_has_a_sample():
    assert set(get_args(view.Screen)) == set(SCREENS) == {type(shown.screen) for shown in SAMPLES.values()}


def test_the_play_screen_says_who_what_next_the_scores_and_the_buttons(written):
    lines = written(SAMPLES["share-the-wealth"])
    assert lines.count("Bob") == 2
    wanted = {"Throw 1 die or bank 350", "Keep 1 5 for 150", "200", "350", "Next choice", "Bank 350"}
    assert wanted <= set(lines)


@pytest.mark.parametrize("players", range(2, 9))
@pytest.mark.parametrize("score", [99_999, -99_999])
def test_no_score_is_ever_cut_short(written, players, score):
    state = gallery.played("share-the-wealth", gallery.EIGHT[:players])._replace(scores=(score,) * players)
    screens = gallery.play(state), view.SheetScreen(state.game, state), view.WinnerScreen(state.game, state)
    for screen in screens:
        assert written(gallery.display(screen, warning="No camera")).count(text.number(score)) == players


def test_the_last_players_bust_stands_under_their_own_name(written):
    pub = Pub("share-the-wealth")
    pub.throw(2, 3, 3, 4, 6)
    lines = written(pub.view.display)
    assert lines[1] == "Ann threw" and "Ann scored nothing" in lines and "Bob: throw 5 dice" in lines
    pub.throw(1, 3, 3, 4, 6)
    assert written(pub.view.display)[1] == "Bob"


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        ("farkle", ["roll 1 1 1 1 2 3", "keep 1 1 1 1", "bank"]),
        ("thirteen-boxes", ["roll 1 2 3 4 5", "score large-straight"]),
        ("cargo", ["roll 2 3 4 5 6", "stop"]),
        ("frozen", ["roll 1 1 3 4 6", "roll 2 2 5 5 5"]),
    ],
)
def test_a_throw_that_is_still_short_stands_beside_nothing_of_the_last_players_turn(game, moves):
    pub = Pub(game, moves=moves)
    pub.throw(3, 4)
    state, shown = pub.state, pub.view.display
    bare = state._replace(last=state.last._replace(ended_turn=False))
    without = replace(shown, screen=replace(shown.screen, state=bare))
    assert state.player == "Bob" and difference(draw(View(shown)), draw(View(without))) == 0


def test_the_houses_level_is_on_the_play_screen(written):
    assert "Shark" in written(SAMPLES["house-and-emoji"])


def gaps_between(monkeypatch, captions, screen):
    """In pixels, for centred captions that are drawn from left to right."""
    spans, label = [], Canvas.label

    def measured(canvas, words, box, *style, **options):
        width = label(canvas, words, box, *style, **options)
        if words in captions:
            spans.append((box.centre - width / 2, box.centre + width / 2))
        return width

    monkeypatch.setattr(Canvas, "label", measured)
    draw(View(DisplayContent(screen)))
    return [left - right for (_, right), (left, _) in pairwise(spans)]


@pytest.mark.parametrize("count", range(2, 8))
def test_the_captions_of_a_quarterbacks_dice_stand_apart(monkeypatch, count):
    screen = gallery.play(gallery.played("crunch-time-qb", "Ann"), "1 " * count)
    gaps = gaps_between(monkeypatch, ("short", "S"), screen)
    assert len(gaps) == count - 1 and min(gaps) >= 5


@pytest.mark.parametrize(("game", "stake"), [("mexico", "Costs"), ("schocken", "Stock"), ("421", "Pot")])
def test_the_captions_of_the_throws_left_and_the_stake_stand_apart(monkeypatch, game, stake):
    (gap,) = gaps_between(monkeypatch, ("Throws left", stake), Pub(game).screen)
    assert gap >= 4


def test_those_who_are_out_have_places_in_the_order_in_which_they_went(written):
    state = gallery.played("how-many", "Ann Bob Cy", "bid 1 2; count; show;" * 10)
    lines = written(view.WinnerScreen(state.game, state))
    assert [line for line in lines if line in ("Ann", "Bob", "Cy", "2", "3")] == [
        "Cy",
        "2",
        "Bob",
        "3",
        "Ann",
    ]


@pytest.mark.parametrize("symbol", ["🎲", "🦊", "👍🏽", "🇮🇪", "❤️", "👩\u200d🚀"])
def test_an_emoji_in_a_name_is_drawn_as_a_picture(symbol):
    need("fonts")
    ((along, picture),) = text.pictures(f"Jo {symbol}", 24)
    assert (along, picture.height) == (text.measure("Jo ", 24), 24)
    assert text.measure(f"Jo {symbol}", 24) == along + picture.width
    assert len(picture.getcolors(9999)) > 20


def test_with_no_font_for_it_an_emoji_is_spelt_out(monkeypatch):
    monkeypatch.setattr(fonts, "emoji_picture", lambda *_: None)
    monkeypatch.setenv("PATH", "")
    assert text.measure("Jo 🦔", 17) == text.measure("Jo (hedgehog)", 17)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("house", [{}, {1: "novice"}])
def test_whose_turn_what_was_scored_and_what_next_are_large_and_whole(monkeypatch, game, house):
    """Through a whole game, under the longest name that a phone can give."""
    drawn, rasterise = [], text.mask
    monkeypatch.setattr(
        text, "mask", lambda words, size, *bold: drawn.append((words, size)) or rasterise(words, size, *bold)
    )
    views = []
    pub = WatchedPub(views.append, game, house=house)
    pub.send(SeatsNamed((gallery.EIGHT[0], "Bob")))
    if house:
        for turn in range(40):
            pub.wait(2)
            proper_throw(pub, Random(turn))
            pub.press(*[END_TURN if pub.labels[END_TURN] and not pub.question else PASS] * (turn % 2))
    else:
        Players(pub, 3, clumsy=0.1).play(most_moves=120)
    screens = [shown for shown in views[2:] if isinstance(shown.display.screen, view.PlayScreen)]
    assert len(screens) > 10
    for shown in screens:
        drawn.clear()
        draw(shown)
        screen, large = shown.display.screen, [words for words, size in drawn if size >= 24]
        assert any(screen.state.player[:3] in words for words in large), screen
        if screen.tone is view.ScreenTone.DOUBT:
            assert screen.prompt in " ".join(large)
            continue
        wanted = [headlines.scored(screen, HEADLINE_WIDTH), headlines.next_step(screen, HEADLINE_WIDTH)]
        assert wanted[1] and (wanted[0] or not screen.outcome) and set(filter(None, wanted)) <= set(large), (
            wanted
        )


def test_a_long_outcome_is_said_whole(written):
    state = gallery.played("first-one-out", ["Ann", gallery.EIGHT[0]], "roll 1 1 6 6 3")
    lines = written(gallery.play(state, "1o 1o 3 6o 6o", last_turn="Ann threw"))
    assert "2 dice to the centre, 2 dice to Bartholomew Featherstone" in " ".join(lines)


def test_unnamed_seats_keep_their_digits_where_there_is_no_room(written):
    state = gallery.played("share-the-wealth", [f"Player {n}" for n in range(1, 9)])
    lines = written(gallery.play(state._replace(scores=(10_000,) * 8)))
    assert {f"P{n}" for n in range(1, 9)} <= set(lines)


def test_the_pages_of_the_sheet_show_every_turn_and_come_round_again(written):
    turns = "roll 1 1 1 1 1; keep 1 1 1 1 1; bank; roll 2 2 3 3 4;" * 9
    state = gallery.played("share-the-wealth", "Ann Bob", turns, target=50_000)
    pages = [written(view.SheetScreen(state.game, state, page)) for page in range(4)]
    assert [page.count("4,000") for page in pages] == [3, 3, 3, 3]
    assert "9" in pages[0] and "1" in pages[2] and pages[3] == pages[0]


def test_a_long_menu_keeps_the_selected_item_and_the_next_in_view(written):
    items = tuple(view.MenuItem(f"Item {i}") for i in range(40))
    for selected in range(39):
        lines = written(view.MenuScreen("Menu", items, selected, "A note"))
        assert {f"Item {selected}", f"Item {selected + 1}"} <= set(lines)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_how_to_play_and_the_house_rules_fit_whole(written, game):
    for paragraph in game.how_to_play:
        assert paragraph in " ".join(written(view.TextScreen(game.name, paragraph)))
    for rule in game.house_rules:
        assert rule.help in " ".join(
            written(view.MenuScreen("Rules", (view.MenuItem(rule.label),), 0, rule.help))
        )


def test_a_game_without_a_picture_gets_the_plain_screen(written):
    class Ninth(KeepAny):
        def status(self, state):
            return f"{len(state.turn.live)} dice to choose from"

    state = gallery.after(Ninth().start(["Ann", "Bob"]), "roll 1 2 3 4 5")
    assert "5 dice to choose from" in written(gallery.play(state, "1 2 3 4 5"))


def test_a_variant_gets_the_picture_of_the_game_that_it_is_built_on():
    class Thaw(Frozen):
        id = "thaw"

    assert picture_for(Thaw()) is picture_for(Frozen()) is not picture_for(KeepAny())


@pytest.mark.parametrize(
    "visit", [partial(play_every_game, most_moves=60), wander_the_menus], ids=["play", "menus"]
)
def test_nothing_that_the_table_says_is_cut_short(written, visit):
    views = []
    visit(views.append, seed=2)
    assert len(views) > 400
    assert {line for shown in views for line in written(shown.display) if line.endswith("…")} == set()


def test_marks_on_dice_differ_without_colour():
    def silhouette(mark):
        picture = draw(View(DisplayContent(view.DiceScreen("", (ShownDie(5, mark),), ""))))
        return (np.asarray(picture.convert("L")) > 128).tobytes()

    marks = set(Mark) - {Mark.GOLDEN, Mark.FROZEN}  # in a game's picture, their place says it too
    assert len({silhouette(mark) for mark in marks}) == len(marks)


@pytest.mark.parametrize("count", range(1, 31))
def test_dice_stay_in_their_box_and_apart(count):
    box = Box(5, 70, 210, 56)
    places = draw_dice(Canvas(), [ShownDie(6, Mark.PLAIN)] * count, box)
    covered = np.zeros((240, 320), int)
    for place in places:
        covered[place.y : place.bottom, place.x : place.right] += 1
    assert len(places) == count and covered.max() == 1 and places[0].width >= 15
    assert covered[box.y : box.bottom, box.x : box.right].sum() == covered.sum()


def opencv_decodes_qr_codes():
    modules = np.pad(255 - 255 * np.array(segno.make_qr("dice").matrix, np.uint8), 4, constant_values=255)
    return cv2.QRCodeDetector().detectAndDecode(modules.repeat(8, 0).repeat(8, 1))[0] == "dice"


@pytest.mark.skipif(not opencv_decodes_qr_codes(), reason="Debian builds OpenCV without its QR decoder")
@pytest.mark.parametrize("name", ["records", "phones", "invitation"])
def test_the_qr_code_can_be_read_off_the_display(name):
    picture = draw(View(SAMPLES[name])).resize((960, 720), Image.Resampling.BILINEAR)
    assert cv2.QRCodeDetector().detectAndDecode(np.asarray(picture.convert("L")))[0] == gallery.URL


@pytest.mark.parametrize("name", ["山田太郎", "김민준", "محمد علي", "דוד", "प्रिया", "สมชาย"])
def test_other_scripts_are_drawn_whole_by_one_system_font(name):
    need("fonts")
    (face, part), (_, space), (roboto, rest) = fonts.runs(f"{name} wins", bold=True)
    assert (part, space, rest) == (name, " ", "wins")
    assert roboto == fonts.BOLD != face


def test_a_character_that_no_font_has_becomes_a_question_mark(monkeypatch):
    monkeypatch.setenv("PATH", "")  # nor is there a fontconfig to ask
    assert fonts.runs("A\U000e0fff\tB", bold=True) == [(fonts.BOLD, "A? B")]


@settings(max_examples=40)
@given(st.text("iW é山\u0301\u200d\n", max_size=120), st.integers(40, 300))
def test_fitted_text_is_never_wider_than_its_box(words, width):
    assert text.measure(*text.fit(words, width, 20, 12)) <= width
    lines, size = text.fit_lines(words, width, 40, 20, 12)
    assert len(lines) * text.leading(size) <= 40
    assert all(text.measure(line, size) <= width + 2 for line in lines)


def headline(pub):
    return headlines.scored(pub.screen, HEADLINE_WIDTH)


@pytest.mark.parametrize(
    ("dice", "said"),
    [((1, 1, 2, 3, 6), "2 dice to the centre"), ((2, 2, 3, 4, 5), "No 1 or 6"), ((1, 1, 1, 6, 6), "Out!")],
)
def test_a_long_name_gives_way_to_what_happened(dice, said):
    pub = Pub("first-one-out")
    pub.send(SeatsNamed((gallery.EIGHT[0], "Bob")))
    pub.throw(*dice)
    assert headline(pub).startswith(said)


def test_going_out_and_the_last_turn_are_in_large_print(monkeypatch):
    assert headline(Pub("how-many", 3, moves=["bid 1 2", "count", "show"] * 5)) == "Ann is out"
    drawn, rasterise = [], text.mask
    monkeypatch.setattr(
        text, "mask", lambda words, size, *bold: drawn.append((words, size)) or rasterise(words, size, *bold)
    )
    draw(Pub("farkle", rules={"target": "2000"}, moves=["roll 1 1 1 5 5 5", "keep 1 1 1 5 5 5", "bank"]).view)
    assert ("Last turn", headlines.LARGE) in drawn


def test_an_extra_five_alike_is_previewed_with_its_bonus(written):
    pub = Pub("thirteen-boxes", 1, moves=["roll 2 2 2 2 2", "score five-alike", "roll 4 4 4 4 4"])
    assert {"Fours for 120", "+120", "Score 120"} <= set(written(pub.view.display))


def test_a_player_who_need_not_take_the_dice_is_told_so_and_the_page_can_throw_five():
    pub = Pub("share-the-wealth", rules={"must-take": "no"}, moves=["roll 1 1 3 4 6", "keep 1 1", "bank"])
    assert headlines.next_step(pub.screen, HEADLINE_WIDTH) == "Bob: throw 3 or 5 dice"
    assert (pub.view.hands.throw, pub.view.hands.instead) == (3, view.HandActions(5))


def test_a_quarterback_is_told_where_a_held_die_goes(written):
    pub = Pub("crunch-time-qb")
    pub.throw(1, 2, 3, 3, 4, 4, 5, 5, 6, 6)
    pub.to_rail(1, 2, 5)
    assert "Leave a held die on the felt" in " ".join(written(pub.view.display))
