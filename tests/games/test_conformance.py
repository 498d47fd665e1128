"""Checks that every registered game must pass."""

import pickle
import re
from pathlib import Path
from random import Random

import pytest

from games import GAMES, TIME, GameError, IllegalMove, Kind, Move, leave
from games.engine.dice import without
from games.records import Record, read_record, read_record_file, write_record
from tests.games.playing import NAMES, random_move, random_record, with_random_dice

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
ALL_VERBS = sorted({verb for game in GAMES.values() for verb in game.verbs} - {"time"})
SHORT = {"rounds": 2, "target": 2000, "chips": 11}


def random_start(game, rng):
    rules = {rule.name: SHORT.get(rule.name) or rng.choice(rule.values) for rule in game.house_rules}
    if "minutes" in rules:
        rules["minutes"] = rng.choice(["off", 5])
    return game.start(NAMES[: rng.randint(game.min_players, game.max_players)], rules)


def eventful_record(game, rng, leaving=0.0):
    start = state = random_start(game, rng)
    moves = []
    while not state.over:
        assert len(moves) < 5000, "the game does not end"
        if state.clock_minutes and rng.random() < 0.05:
            moves.append(TIME)
        elif rng.random() < leaving:
            moves.append(leave(rng.choice(state.present)))
        else:
            moves.append(random_move(state, rng))
        state = state.apply(moves[-1])
    return Record(start, moves, end=state)


def is_listed(state, move):
    for option in state.options:
        if option.needs_dice and option.move.verb == move.verb and all(1 <= die <= 6 for die in move.values):
            if len(move.values) == option.throws or (
                option.kind is Kind.SHOW and len(move.values) < option.throws
            ):
                return True
        elif option.move == move:
            return True
    return False


def near_misses(state, rng):
    live = state.tray.live
    yield from (Move(f"{verb} {name}") for verb in ("score", "roll") for name in ("chance", "ones", "lucky"))
    for verb in ALL_VERBS:
        yield Move(verb)
        yield Move(verb, tuple(sorted(rng.choices(range(8), k=rng.randint(1, 11)))))
        yield Move(verb, tuple(sorted(rng.choices(range(1, 7), k=rng.randint(1, 5)))))
        yield Move(verb, tuple(sorted(rng.sample(live, rng.randint(0, len(live))))))


@every_game
def test_each_listed_move_applies_and_any_other_is_refused_with_a_reason(game):
    rng = Random(1)
    for _ in range(3):
        for state in eventful_record(game, rng, leaving=0.005).states():
            assert bool(state.options) != state.over
            assert state.over or state.usual in state.options
            for option in state.options:
                state.apply(with_random_dice(option, rng))
            for move in near_misses(state, rng):
                if not is_listed(state, move):
                    with pytest.raises(IllegalMove) as refusal:
                        state.apply(move)
                    assert re.fullmatch(r"(\S+ ){3,}\S+", str(refusal.value))
                    assert not re.search(r"None|\(\)|Move\(|_", str(refusal.value))


@every_game
def test_options_do_what_they_declare(game):
    rng = Random(2)
    for _ in range(4):
        for state in eventful_record(game, rng).states():
            for option in state.options:
                if option.needs_dice:
                    continue
                after = state.apply(option.move)
                assert after.last.ended_turn == option.ends_turn
                assert without(state.tray.live, option.turned) is not None
                live = option.after_turning(state.tray.live)
                assert without(live, option.aside + option.held + option.removed) is not None
                assert without(state.tray.rail, option.returned) is not None
                if option.kind in (Kind.KEEP, Kind.PLAY) and not (option.ends_turn or after.over):
                    assert after.tray.held == option.held
                    assert option.throws == max(following.throws for following in after.options)


@every_game
def test_every_game_ends_and_its_record_replays_to_the_same_state(game):
    rng = Random(3)
    for leaving in (0, 0.02, 0.3) * 8:
        record = eventful_record(game, rng, leaving)
        end = record.end
        replayed = read_record(write_record(record).encode())
        assert (replayed.moves, replayed.end, hash(replayed.end)) == (record.moves, end, hash(end))
        assert pickle.loads(pickle.dumps(end)) == end
        assert [Move.from_text(str(move)) for move in record.moves] == list(record.moves)
        assert bool(end.winners) == bool(end.present)
        assert not set(end.winners) & end.gone


@every_game
def test_the_sheet_adds_up_and_the_turn_is_never_with_someone_who_left(game):
    rng = Random(4)
    for leaving in (0, 0.03, 0.1) * 3:
        record = eventful_record(game, rng, leaving)
        for state in record.states():
            totals = list(record.start.scores)
            for entry in state.sheet:
                totals[entry.seat] += entry.points
                assert entry.total == totals[entry.seat]
            assert tuple(totals) == state.scores
            assert state.over or state.seat in state.present
            assert state.prompt
            assert state.progress
            assert state is record.start or state.last.text


@every_game
def test_faces_declared_alike_play_alike(game):
    rng = Random(5)
    start = random_start(game, rng)
    group_of = {face: group for group in game.alike_faces(start.rules) for face in group}
    assert sorted(group_of) == [1, 2, 3, 4, 5, 6]
    for state in random_record(start, rng, 300).states():
        if not state.over and state.usual.kind is Kind.THROW:
            move = with_random_dice(state.usual, rng)
            twin = state.usual.with_dice(rng.choice(group_of[die]) for die in move.values)
            one, other = state.apply(move), state.apply(twin)
            assert (game.key(one), one.scores) == (game.key(other), other.scores)


@every_game
def test_what_a_game_declares(game):
    assert 3 <= len(game.how_to_play) <= 5
    assert len(game.summary) <= 48
    for rule in game.house_rules:
        assert [rule.tidy(value) for value in rule.values] == list(rule.values)
    for players in (game.min_players - 1, game.max_players + 1):
        with pytest.raises(GameError, match=f"to {game.max_players} players, not {players}"):
            game.start(map(str, range(players)))
    states = random_record(game.start(NAMES[:3]), Random(6), 300).states()
    assert game.has_choices == any(len(state.options) > 1 for state in states)


@every_game
def test_the_sample_record_still_gives_the_result_in_its_last_line(game):
    path = Path(__file__).with_name("samples") / f"{game.id}.dice"
    end = read_record_file(path).end
    assert end.over
    scores = ", ".join(f"{name} {score}" for name, score in zip(end.players, end.scores, strict=True))
    assert path.read_text("utf-8").splitlines()[-1] == f"# {scores}"


def test_a_very_long_game_hashes_compares_and_pickles():
    start = GAMES["plus-minus"].start(["Ann"], {"rounds": 2000})
    one, other = (random_record(start, Random(1)).end for _ in range(2))
    assert len(one.sheet) == 2000
    assert {one} == {other} == {pickle.loads(pickle.dumps(one))}
