"""Makes moves: from the dice that are seen, from the answer to a question, or from a button."""

from collections.abc import Iterable, Sequence

from firmware.store.model import Source
from firmware.table import sight as seeing
from firmware.table.choices import of_kind, routes
from firmware.table.effects import Cue, HoldPicture, Say
from firmware.table.events import Button
from firmware.table.evidence import Selection, follow_hands
from firmware.table.history import Made, Match
from firmware.table.matching import Offer, Verdict, judge
from firmware.table.sight import Sight
from firmware.table.state import Moment, Table, Throws
from firmware.table.thinking import house_option, house_to_move
from games import Kind, Move, State, Tone
from games.records import format_move
from vision.scene import Scene

MISSED = Verdict(title="Missed a throw", text="The dice were taken up too soon.", doubtful=True)
MOST_UNANSWERED = 2
SECOND_THOUGHTS = 0.7  # a press this soon after a question has gone was meant for the question


def house_throws(table: Table, state: State) -> bool:
    """Whether the next throw is made on the display, not in the tray."""
    return state.seat in table.game.played.house and not table.preferences.throw_for_house


def by_button(moves: Iterable[Move]) -> list[Made]:
    return [(move, Source.BUTTON) for move in moves]


def with_throw(moves: Sequence[Move], source: Source) -> list[Made]:
    """The choices that lead up to some dice, and then those dice."""
    return [*by_button(moves[:-1]), (moves[-1], source)]


def changed_to(table: Table, match: Match) -> Table:
    """The game is now this one, whether it has gone forwards or back."""
    moment = Moment(began=table.now, still_since=table.now)
    match = match.noting(seconds_left=table.clock)
    return table.but(match=match, moment=moment, unanswered=(), undone=(), active_at=table.now)


def make(table: Table, made: Sequence[Made]) -> Table:
    """Make the moves and announce them. The caller sees to the dice in the tray."""
    first = len(table.game)
    match = table.game.extended(made)
    table = changed_to(table, match).emit(*(Say(_told(match, at)) for at in range(first, len(match))))
    state = match.state
    if not of_kind(state, Kind.SHOW):
        table = table.but(sight=seeing.aged(table.sight))
    if state.over:
        return table.closed().cue(Cue.WIN)
    if state.last is not None and state.last.tone is Tone.BUST:
        return table.cue(Cue.BUST)
    return table.cue(Cue.THROW) if match.kind(len(match) - 1) in (Kind.THROW, Kind.SHOW) else table


def _told(match: Match, index: int) -> str:
    before, outcome = match.states[index], match.states[index + 1].last
    line = format_move(match.move(index), before.players)
    return f"{before.player}: {line}" + (f"  ({outcome.text})" if outcome else "")


def choose(table: Table, moves: Iterable[Move], source: Source = Source.BUTTON) -> Table:
    """Make moves that need no dice from the tray."""
    table = make(table, [(move, source) for move in moves])
    return table.but(sight=seeing.after_choice(table.sight, table.state))


def accept(table: Table, offer: Offer, source: Source = Source.CAMERA) -> Table:
    """Score the throw that lies there or, if one is unanswered, that one."""
    late, later = bool(table.unanswered), table.unanswered[1:]
    table = make(table, with_throw(offer.moves, source))
    table = table.but(read=tuple(lying.die for lying in offer.sight.thrown)).emit(
        HoldPicture(offer.sight.frame)
    )
    if late or offer.sight.ids != table.sight.ids:
        return resighted(table, keep_throw=late).but(unanswered=later if table.playing else ())
    return table.but(sight=seeing.after_throw(offer.sight, table.state))


def resighted(table: Table, *, keep_throw: bool = False) -> Table:
    """Take the dice that lie there afresh, after the game has changed without them."""
    sight = seeing.adopt(table.sight, table.state, keep_throw=keep_throw)
    table = table.but(sight=sight)
    if not sight.remains:
        return table
    return table.meanwhile(selection=follow_hands(table.state, Sight(), sight, Selection(), table.has_rail))


def dismiss(table: Table) -> Table:
    """The throw that is being asked about does not count."""
    if table.unanswered:
        return table.but(unanswered=table.unanswered[1:]).meanwhile(offer=0)
    return table.but(sight=seeing.disregard(table.sight)).meanwhile(verdict=None, offer=0)


def on_scene(table: Table, scene: Scene) -> Table:
    before = table.sight
    sight = seeing.look(before, scene, table.state if table.playing else None)
    if before.restarted and table.playing and not of_kind(table.state, Kind.SHOW):
        sight = seeing.aged(sight)
    table = table.but(sight=sight)
    if (seeing.values(sight.dice), sight.problem) != (seeing.values(before.dice), before.problem):
        table = table.meanwhile(still_since=table.now)
    for at, page in enumerate(table.pages):
        table, page = page.on_scene(table, scene)
        table = table.but(pages=(*table.pages[:at], page, *table.pages[at + 1 :]))
    open_pages = {page.throws for page in table.pages}
    if not awaits_throw(table) or Throws.IGNORED in open_pages:
        return table.but(sight=seeing.disregard(sight))
    tumbled = sight.latest != before.latest
    if tumbled:
        table = table.but(active_at=table.now)
        table = table.closed() if open_pages == {Throws.CLOSE_IT} else table
    if sight.lifted:
        table = dice_taken_up(table, new_throw=tumbled)
    if scene.missed_throw:
        table = _left_unanswered(table, MISSED)
    if not sight.thrown:
        selection = follow_hands(table.state, before, sight, table.moment.selection, table.has_rail)
        table = table.meanwhile(selection=selection)
    asking = table.moment.verdict is not None and bool(table.moment.verdict.offers)
    moves = len(table.game)
    table = settle(table)
    if asking and len(table.game) > moves:
        table = table.but(deaf=(frozenset(Button), table.now + SECOND_THOUGHTS))
    return table


def awaits_throw(table: Table) -> bool:
    """Whether dice thrown in the tray now can be part of the game."""
    if not table.playing or table.asleep or not routes(table.state) or house_throws(table, table.state):
        return False
    if house_to_move(table):
        option = house_option(table)
        return option is not None and option.kind is Kind.THROW
    return True


def dice_taken_up(table: Table, *, new_throw: bool = False) -> Table:
    """A question outlives its dice, so that the next throw cannot slip into their place."""
    verdict = table.moment.verdict
    if verdict is None or not verdict.offers or verdict.refused:
        return table
    newer = [lying for lying in table.sight.thrown if new_throw and lying.die.id in table.sight.latest]
    table = table.but(sight=seeing.disregard(table.sight, but=newer)).meanwhile(verdict=None)
    return _left_unanswered(table, MISSED if table.unanswered else verdict)


def _left_unanswered(table: Table, verdict: Verdict) -> Table:
    if table.headless:
        return table.emit(Say(f"{table.state.player}: a throw was not scored. {verdict.text}"))
    return table.but(unanswered=(*table.unanswered, verdict)[:MOST_UNANSWERED]).cue(Cue.DOUBT)


def settle(table: Table) -> Table:
    """Score the dice that lie there if they fit, and else note what is wrong with them."""
    if table.pages or not table.playing:
        return table
    if not awaits_throw(table):
        return dismiss(table) if table.sight.thrown or table.moment.verdict else table
    verdict = judge(table.state, table.sight, table.moment.selection, table.has_rail)
    if verdict is not None:
        verdict = _without_house_throws(table, verdict)
    if verdict is not None and verdict.certain and not table.unanswered:
        return accept(table, verdict.offers[0])
    if verdict is not None and table.headless and verdict.offers and _only_the_choice_is_open(verdict):
        selected = table.moment.selection.choice(table.state)
        return accept(table, max(verdict.offers, key=lambda offer: offer.route.choice.starts_with(selected)))
    before = table.moment.verdict
    if verdict is None or (
        before is not None and (before.title, before.text) == (verdict.title, verdict.text)
    ):
        return table.meanwhile(verdict=verdict)
    table = table.meanwhile(verdict=verdict, offer=0)
    if verdict.certain:
        return table
    table = table.emit(
        Say(f"{table.state.player}: {verdict.title}. {verdict.text}".replace("?.", "?").strip())
    )
    return table if verdict.waiting else table.cue(Cue.DOUBT)


def _only_the_choice_is_open(verdict: Verdict) -> bool:
    return not (verdict.doubtful or verdict.waiting or verdict.refused)


def _without_house_throws(table: Table, verdict: Verdict) -> Verdict:
    if any(house_throws(table, offer.route.choice.after) for offer in verdict.offers):
        return Verdict(
            title="The house is next", text="End your turn, and it throws its own dice.", refused=True
        )
    return verdict
