import random

import pytest

from firmware.table import flow
from firmware.table.view import HandActions
from firmware.virtual import hands
from firmware.virtual.simulation import HandState, Simulation
from tests.firmware.table.pub import END_TURN, PASS, Pub
from vision.render.tray import SimulatedTray
from vision.scene import Arrival, Doubt, Scene, TrackedDie, Zone


def done(tray):
    while tray.busy:
        tray.advance(10)
    return tray


def lying(felt=(), rail=()):
    tray = SimulatedTray(seed=1, size=(384, 216))
    tray.place(rail, Zone.RAIL)
    tray.place(felt)
    return done(tray)


def values(tray, zone):
    return sorted(die.value for die in tray.dice if die.zone is zone)


@pytest.mark.parametrize(
    ("felt", "rail", "wanted"),
    [
        ((1, 5, 2, 3), (1,), HandActions(2, rail=(1, 1, 5))),
        ((2, 3), (6, 5, 4), HandActions(5)),  # the next player's turn
        ((3, 3, 6), (1, 2, 5), HandActions(2, rail=(1, 2, 3), held=(3,))),
        ((), (), HandActions(1, rail=(4, 5, 6), held=(6,))),  # after a restart
    ],
)
def test_a_throw_leaves_the_tray_as_the_game_expects(felt, rail, wanted):
    tray = lying(felt, rail)
    hands.throw(tray, wanted)
    assert values(done(tray), Zone.RAIL) == list(wanted.rail)
    on_felt = [die.value for die in sorted(tray.dice, key=lambda die: die.id) if die.zone is Zone.FELT]
    assert (tuple(on_felt[: len(wanted.held)]), len(on_felt)) == (
        wanted.held,
        len(wanted.held) + wanted.throw,
    )


def test_a_touch_moves_the_die_under_it_either_way_and_bare_felt_moves_none():
    tray = lying(felt=(2,), rail=(6,))
    touched = [hands.die_near(tray, die.x + die.size / 2, die.y) for die in tray.dice]
    assert hands.die_near(tray, -50, -50) is None
    hands.swap_zones(tray, touched)
    assert (values(done(tray), Zone.FELT), values(tray, Zone.RAIL)) == ([6], [2])


def test_cups_are_shaken_once_a_round():
    cups = hands.Cups(random.Random(1))
    assert cups.shake(1, (5, 5, 0))
    first = cups.dice
    assert not cups.shake(1, (5, 5, 0)) and cups.dice == first
    assert cups.shake(2, (4, 5, 0)) and list(map(len, cups.dice)) == [4, 5, 0]


def test_a_count_that_is_undone_has_the_cups_that_it_had_and_so_has_a_restart():
    def cups_on_page(page):
        return [cup["dice"] for cup in page["cups"]]

    pub, page = Pub("how-many", moves=["bid 1 2", "count"]), {}
    simulation = Simulation(lying(), None, page.__setitem__)
    simulation.follow(pub.step)
    first = cups_on_page(page)
    pub.accept_count()
    simulation.follow(pub.step)
    assert sorted(map(len, cups_on_page(page))) == [4, 5]
    pub.menu("Undo")
    simulation.follow(pub.step)
    assert cups_on_page(page) == first
    Simulation(lying(), None, page.__setitem__).follow(pub.step)
    assert cups_on_page(page) == first


def test_the_hands_can_throw_under_a_menu_and_a_question():
    pub = Pub("frozen")
    pub.menu("Score sheet")
    assert hands.due(pub.step).throw == 5
    pub.look(missed_throw=True)
    pub.press(END_TURN, END_TURN)
    assert (pub.labels[PASS], hands.due(pub.step).throw) == ("Throw again", 5)


@pytest.mark.parametrize(
    ("seen", "doubt", "thrown"), [(5, Doubt.COCKED, 1), (3, None, 2), (4, Doubt.COCKED, 2)]
)
def test_a_throw_that_is_cocked_or_short_is_completed_and_not_made_afresh(seen, doubt, thrown):
    tray, pub = lying(felt=[3] * seen), Pub("frozen")
    for at, die in enumerate(tray.dice):
        pub.add(die.value, Arrival.THROWN, x=die.x, y=die.y, doubt=doubt if at == 1 else None)
    pub.look(problem=doubt and "A die is cocked")
    staying = {die.id for at, die in enumerate(tray.dice) if not (doubt and at == 1)}
    hands.throw(tray, hands.due(pub.step))
    after = {die.id for die in done(tray).dice}
    assert staying < after and len(after - staying) == thrown


def test_dice_can_be_thrown_outside_a_game_but_not_into_a_menu():
    pub = Pub()
    assert hands.due(pub.step).throw == 5
    pub.menu()
    assert hands.due(pub.step).throw == 0
    pub.select(next(item for item in pub.items if "fair" in item))
    pub.select("Test one die")
    assert hands.due(pub.step).throw == 1


def test_a_question_about_a_throw_can_be_answered_though_it_came_before_the_hand_had_gone():
    simulation = Simulation(lying(), 1, lambda *_: None)
    simulation.follow(Pub("plus-minus").step)
    simulation.throw()
    while not simulation.tray.busy:
        simulation.advance(0.25)
    simulation.was_read(Scene(()), now=0)
    assert simulation.doing(0) is HandState.THROWING
    doubtful = TrackedDie(6, doubt=Doubt.LOGO, id=1, arrival=Arrival.THROWN)
    simulation.was_read(Scene((doubtful,), problem="A die is showing a logo"), now=0)
    assert simulation.doing(0) is HandState.NOTHING


@pytest.mark.parametrize(
    "then",
    [lambda pub: None, lambda pub: pub.press(PASS), lambda pub: (pub.clear_felt(), pub.throw(1, 2, 4))],
    ids=["at once", "with a box picked", "after another throw"],
)
def test_a_restart_lays_out_the_keep_of_a_game_with_a_card(then):
    pub, tray = Pub("thirteen-boxes"), lying()
    pub.throw(1, 2, 3, 5, 5)
    pub.to_rail(5, 5)
    then(pub)
    hands.lay_out(tray, flow.start(0, seed=1, played=pub.step.played))
    assert (values(tray, Zone.RAIL), len(values(tray, Zone.FELT))) == ([5, 5], 3)
    pub.dice = []
    for die in tray.dice:
        pub.add(die.value, Arrival.STAYED, die.zone)
    pub.pull_plug()
    assert hands.due(pub.step).throw == 3


def test_the_next_player_can_throw_before_a_box_is_filled():
    pub, page = Pub("thirteen-boxes", moves=["roll 1 2 3 4 6", "keep"] * 2 + ["roll 1 2 3 4 6"]), {}
    simulation = Simulation(lying(), 1, page.__setitem__)
    simulation.follow(pub.step)
    assert (page["hands"]["ready"], page["hands"]["instead"]) == (False, "Throw 5 dice")
    simulation.throw(instead=True)
    while simulation.at_work:
        simulation.advance(1)
    assert len(simulation.tray.dice) == 5
