"""Thirteen Boxes: up to three throws of five dice, and then one box of the card."""

import re
from collections.abc import Hashable
from functools import cache, lru_cache
from itertools import combinations
from typing import ClassVar, NamedTuple

from games.engine.dice import FACES, Dice, counted, spelled, without
from games.engine.game import Game, State
from games.engine.house_rules import did_you_mean, quoted, word_rule
from games.engine.moves import IllegalMove, Kind, Move, Option, Takes, check_thrown, named, throw_option
from games.engine.outcome import Tone, Tray
from games.engine.sheet import Card, CardBox

LABELS = {
    "ones": "Ones",
    "twos": "Twos",
    "threes": "Threes",
    "fours": "Fours",
    "fives": "Fives",
    "sixes": "Sixes",
    "three-alike": "Three alike",
    "four-alike": "Four alike",
    "full-house": "Full house",
    "small-straight": "Small straight",
    "large-straight": "Large straight",
    "five-alike": "Five alike",
    "chance": "Chance",
}
NAMES = tuple(LABELS)
# What people call the boxes, without spaces or punctuation.
USUAL_WORDS = {
    "ones": "ones?|1s?|aces?",
    "twos": "twos?|2s?|deuces?",
    "threes": "threes?|3s?|treys?",
    "fours": "fours?|4s?",
    "fives": "fives?|5s?",
    "sixes": "six(es|s)?|6s?",
    "three-alike": "(three|3)(alike|(ofa?)?kind|oak|k)|trips|triple",
    "four-alike": "(four|4)(alike|(ofa?)?kind|oak|k)|quads?",
    "full-house": "fullhouse|fh",
    "small-straight": "(small|sml?|short|little|low|s)(straight|str|strt)",
    "large-straight": "(large|lge?|lrg|long|big|high|l)(straight|str|strt)",
    "five-alike": "(five|5)(alike|(ofa?)?kind|oak|k)|yahtzee|yatzee|yatzy|yacht",
}
UPPER = len(FACES)  # so many boxes come first, one for each face
THREE_ALIKE, FOUR_ALIKE, FULL_HOUSE, SMALL_STRAIGHT, LARGE_STRAIGHT, FIVE_ALIKE, CHANCE = range(
    UPPER, len(NAMES)
)
UPPER_GOAL, UPPER_BONUS = 63, 35
THROWS = 3
# Of boxes that would score as much, the first of these is offered first: it is the least missed later.
CHEAPEST_FIRST = (
    *("ones", "twos", "five-alike", "four-alike", "threes", "large-straight", "full-house"),
    *("fours", "fives", "sixes", "three-alike", "small-straight", "chance"),
)


class Boxes(NamedTuple):
    """One player's card."""

    filled: tuple[int | None, ...] = (None,) * len(NAMES)
    extras: int = 0  # points for five alike after the first

    @property
    def open(self) -> tuple[int, ...]:
        return tuple(box for box, points in enumerate(self.filled) if points is None)

    @property
    def upper(self) -> int:
        return sum(filter(None, self.filled[:UPPER]))

    @property
    def total(self) -> int:
        return sum(filter(None, self.filled)) + UPPER_BONUS * (self.upper >= UPPER_GOAL) + self.extras


class BoxTurn(NamedTuple):
    cards: tuple[Boxes, ...]  # by seat
    dice: Dice = ()  # five while the player chooses; else those kept
    throws_left: int = THROWS

    @property
    def choosing(self) -> bool:
        return len(self.dice) == 5


@cache
def points_in(box: int, dice: Dice, joker: bool = False) -> int:
    if box < UPPER:
        return (box + 1) * dice.count(box + 1)
    shape, run = sorted(map(dice.count, set(dice))), len(_longest_run(dice))
    fits, points = {
        THREE_ALIKE: (shape[-1] >= 3, sum(dice)),
        FOUR_ALIKE: (shape[-1] >= 4, sum(dice)),
        FULL_HOUSE: (joker or shape == [2, 3], 25),
        SMALL_STRAIGHT: (joker or run >= 4, 30),
        LARGE_STRAIGHT: (joker or run == 5, 40),
        FIVE_ALIKE: (shape == [5], 50),
        CHANCE: (True, sum(dice)),
    }[box]
    return points if fits else 0


def _longest_run(dice: Dice) -> Dice:
    runs = (FACES[start:end] for start in range(len(FACES)) for end in range(start + 1, len(FACES) + 1))
    return max((run for run in runs if set(run) <= set(dice)), key=len)


def placings(dice: Dice, open_boxes: tuple[int, ...], joker_rule: str) -> dict[int, int]:
    """The boxes that these five dice may go in, each with its points."""
    if len(set(dice)) > 1 or FIVE_ALIKE in open_boxes:
        return {box: points_in(box, dice) for box in open_boxes}
    own = dice[0] - 1
    if joker_rule == "forced":
        open_boxes = (
            (own,) if own in open_boxes else tuple(box for box in open_boxes if box >= UPPER) or open_boxes
        )
    joker = joker_rule != "none" and own not in open_boxes
    return {box: points_in(box, dice, joker) for box in open_boxes}


@lru_cache(maxsize=256)
def _keeps(dice: Dice) -> tuple[Option, ...]:
    """Of as many dice, the likeliest first: the most alike, and then the highest."""
    return tuple(
        Option(Move("keep", kept), Kind.KEEP, f"Keep {spelled(kept) or 'none'}", held=kept, throws=5 - size)
        for size in range(5)
        for kept in sorted(set(combinations(dice, size)), key=lambda kept: (len(set(kept)), -sum(kept), kept))
    )


class ThirteenBoxes(Game[BoxTurn]):
    id = "thirteen-boxes"
    name = "Thirteen Boxes"
    other_names = ("yahtzee",)
    summary = "The score-card game: three throws, one box"
    how_to_play = (
        "Throw five dice up to three times. Between throws, leave the ones that you want lying, "
        "or put them on the rail. Then put the five in one open box, for 0 if they do not fit.",
        "Ones to Sixes score the dice of that face. Reach 63 in those six boxes for 35 more.",
        "Three alike, Four alike and Chance score all five dice. A full house scores 25, four in a row 30, "
        "five in a row 40, and five alike 50.",
        "Five alike again, after that 50, earns 100 more. When every box is filled the highest total wins.",
    )
    min_players, max_players = 1, 8
    house_rules = (
        word_rule("bonus", "Five alike again", "Earned each time, once that box holds 50.", "100", "0"),
        word_rule(
            "joker",
            "Joker",
            "Five alike again can be a full house or a straight. Forced fills its own face first.",
            "forced",
            "free",
            "none",
        ),
    )
    verbs: ClassVar = {"roll": Takes.DICE, "keep": Takes.DICE, "score": Takes.NAME}

    def first_turn(self, players: int) -> BoxTurn:
        return BoxTurn((Boxes(),) * players)

    def standard_name(self, typed: str) -> str:
        letters = "".join(filter(str.isalnum, typed))
        return next((name for name, words in USUAL_WORDS.items() if re.fullmatch(words, letters)), typed)

    def options(self, state: State[BoxTurn]) -> tuple[Option, ...]:
        hand = state.turn
        if not hand.choosing:
            return (throw_option(5 - len(hand.dice)),)
        points = placings(hand.dice, hand.cards[state.seat].open, state.rules["joker"])
        boxes = tuple(
            _box_option(state, box, points[box])
            for box in sorted(points, key=lambda box: (-points[box], CHEAPEST_FIRST.index(NAMES[box])))
        )
        return boxes + _keeps(hand.dice) if hand.throws_left else boxes

    def usual(self, state: State[BoxTurn]) -> Option:
        """A casual player takes a pattern that comes, or goes for a straight or the commonest face."""
        hand, (best, *others) = state.turn, self.options(state)
        if not (hand.choosing and hand.throws_left):
            return best
        if best.move.name in ("full-house", "large-straight", "five-alike") and best.points:
            return best
        open_boxes, run = hand.cards[state.seat].open, _longest_run(hand.dice)
        if len(run) >= 4 and {SMALL_STRAIGHT, LARGE_STRAIGHT} & set(open_boxes):
            kept = run
        else:
            face = max(hand.dice, key=lambda face: (hand.dice.count(face) + (face - 1 in open_boxes), face))
            kept = (face,) * hand.dice.count(face)
        return next((keep for keep in others if keep.kind is Kind.KEEP and keep.held == kept), best)

    def novice_choices(self, state: State[BoxTurn]) -> tuple[Option, ...]:
        """Nobody writes a nought while they have a throw or a score to be had."""
        hopeful = tuple(option for option in state.choices if option.points or option.kind is Kind.KEEP)
        return hopeful or state.choices

    def play(self, state: State[BoxTurn], move: Move) -> State[BoxTurn]:
        hand = state.turn
        if hand.choosing == (move.verb == "roll"):
            raise self.not_now(state, move)
        if move.verb == "roll":
            check_thrown(move, 5 - len(hand.dice))
            hand = BoxTurn(hand.cards, tuple(sorted(hand.dice + move.values)), hand.throws_left - 1)
            return state.moved(move, hand, _described(hand.dice))
        return self._keep(state, move) if move.verb == "keep" else self._score(state, move)

    def _keep(self, state: State[BoxTurn], move: Move) -> State[BoxTurn]:
        hand = state.turn
        if not hand.throws_left:
            raise IllegalMove("that was the third throw: score a box")
        if without(hand.dice, move.values) is None:
            raise IllegalMove(
                f"the dice are {spelled(hand.dice)}: they have no {spelled(move.values)} to keep"
            )
        if len(move.values) == 5:
            raise IllegalMove("keep at most four dice, or score a box")
        return state.moved(move, hand._replace(dice=move.values), f"Kept {spelled(move.values) or 'none'}")

    def _score(self, state: State[BoxTurn], move: Move) -> State[BoxTurn]:
        hand, before = state.turn, state.turn.cards[state.seat]
        box, points = _placing(state, move.name)
        card = Boxes((*before.filled[:box], points, *before.filled[box + 1 :]), before.extras + _extra(state))
        cards = (*hand.cards[: state.seat], card, *hand.cards[state.seat + 1 :])
        gain, label = card.total - before.total, LABELS[move.name]
        text = f"{label} for {points}" + (f", and a bonus of {gain - points}" if gain > points else "")
        tone = Tone.GOOD if gain else Tone.PLAIN
        state = state.moved(move, hand._replace(cards=cards), text, tone, aside=hand.dice, ends_turn=True)
        return _next_turn(state.scored(state.seat, gain, label + " and bonus" * (gain > points)))

    def carry_on_without(self, state: State[BoxTurn], seat: int) -> State[BoxTurn]:
        return _next_turn(state) if seat == state.seat else state

    def prompt(self, state: State[BoxTurn]) -> str:
        if not state.turn.choosing:
            return super().prompt(state)
        return ("Score a box", "Throw once more or score", "Throw again or score")[state.turn.throws_left]

    def status(self, state: State[BoxTurn]) -> str:
        return f"{counted(state.turn.throws_left, 'throw')} left"

    def tray(self, state: State[BoxTurn]) -> Tray:
        return Tray(live=state.turn.dice) if state.turn.choosing else Tray(held=state.turn.dice)

    def progress(self, state: State[BoxTurn]) -> str:
        return f"Round {state.round} of {len(NAMES)}"

    def card(self, state: State[BoxTurn], seat: int) -> Card:
        card = state.turn.cards[seat]
        boxes = [CardBox(name, LABELS[name], points) for name, points in zip(NAMES, card.filled, strict=True)]
        if card.extras and (first := card.filled[FIVE_ALIKE]):
            boxes[FIVE_ALIKE] = boxes[FIVE_ALIKE]._replace(
                points=first + card.extras, note=f"{first} + {card.extras}"
            )
        bonus = UPPER_BONUS * (card.upper >= UPPER_GOAL)
        note = "" if card.upper >= UPPER_GOAL else f"{card.upper} of {UPPER_GOAL}"
        return Card(((*boxes[:UPPER], CardBox("", "Bonus", bonus, note)), tuple(boxes[UPPER:])))

    def key(self, state: State[BoxTurn]) -> Hashable:
        return state.turn.cards[state.seat], state.turn.dice, state.turn.throws_left


def _extra(state: State[BoxTurn]) -> int:
    again = len(set(state.turn.dice)) == 1 and state.turn.cards[state.seat].filled[FIVE_ALIKE]
    return int(state.rules["bonus"]) if again else 0


def _box_option(state: State[BoxTurn], box: int, points: int) -> Option:
    reaches_goal = box < UPPER and 0 < UPPER_GOAL - state.turn.cards[state.seat].upper <= points
    bonus, name = _extra(state) + UPPER_BONUS * reaches_goal, NAMES[box]
    return Option(named("score", name), Kind.BOX, LABELS[name], points=points, ends_turn=True, bonus=bonus)


def _placing(state: State[BoxTurn], name: str) -> tuple[int, int]:
    """The box of this name and what the dice score in it. Refuses one that they cannot go in."""
    if name not in LABELS:
        raise IllegalMove(
            f"there is no box {quoted(name)}{did_you_mean(name, NAMES)}; the boxes are {', '.join(NAMES)}"
        )
    box, open_boxes = NAMES.index(name), state.turn.cards[state.seat].open
    if box not in open_boxes:
        raise IllegalMove(f"{state.player} has filled {name} already")
    allowed = placings(state.turn.dice, open_boxes, state.rules["joker"])
    if box not in allowed:
        raise IllegalMove(
            f"by the joker rule these five must go in {' or '.join(NAMES[box] for box in allowed)}"
        )
    return box, allowed[box]


@cache
def _described(dice: Dice) -> str:
    for box in (FIVE_ALIKE, LARGE_STRAIGHT, SMALL_STRAIGHT, FULL_HOUSE, FOUR_ALIKE, THREE_ALIKE):
        if points_in(box, dice):
            return f"{LABELS[NAMES[box]]}: {spelled(dice)}"
    return spelled(dice)


def _next_turn(state: State[BoxTurn]) -> State[BoxTurn]:
    fresh = BoxTurn(state.turn.cards)
    if state.ends_round and state.round == len(NAMES):
        return state._replace(turn=fresh, over=True)
    return state.passed_on(fresh)
