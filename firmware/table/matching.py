"""Matches the dice in the tray to moves. It scores only what fits exactly one thing, and else asks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from firmware.table.bags import alike, less
from firmware.table.choices import Route, best_of_each, completed, routes, usual_choice
from firmware.table.evidence import Selection, allows, forbidden, own_routes, shown_routes, swept
from firmware.table.sight import Lying, Part, Sight, distance, values
from games import Move, State
from games.engine.dice import counted, spelled
from vision.scene import Doubt


@dataclass(frozen=True)
class Offer:
    """One way to score what lies there."""

    route: Route
    sight: Sight  # with just the dice of this throw marked as thrown
    label: str = ""

    @property
    def moves(self) -> tuple[Move, ...]:
        return (*self.route.choice.moves, self.route.throw.with_dice(values(self.sight.thrown)))


@dataclass(frozen=True)
class Verdict:
    """With no `title`, the one offer is certain. With no offers, the table can only say what is wrong."""

    offers: tuple[Offer, ...] = ()
    title: str = ""
    text: str = ""
    waiting: bool = False  # more dice may yet come
    doubtful: bool = False  # the doubt is about the throw itself, not about the choice before it
    refused: bool = False  # the players are told that it does not count, so they may simply throw again

    @property
    def certain(self) -> bool:
        return not self.title


def judge(state: State, sight: Sight, selection: Selection, has_rail: bool) -> Verdict | None:
    """What to make of the dice that have come since the last move. None if nothing was thrown."""
    if not routes(state) or not (sight.thrown or sight.maybe_thrown):
        return None
    plain = _match(state, sight.with_thrown(sight.thrown), selection, has_rail) if sight.thrown else None
    if sight.maybe_thrown and (offers := _if_thrown(state, sight, selection, has_rail)):
        offers = (plain.offers if plain and plain.certain else ()) + offers
        return Verdict(_told_apart(offers), "Was that a throw?", "It was hard to see.", doubtful=True)
    if plain is None:
        return None
    if sight.problem is not None:
        return replace(plain, title="Not sure", text=_what_to_do(sight), doubtful=True)
    if plain.certain and sight.trimmed:
        return replace(
            plain, title="Score these?", text="Some dice were taken away.", doubtful=True, refused=True
        )
    return plain


def _what_to_do(sight: Sight) -> str:
    problem = (sight.problem or "").rstrip(".") + "."
    askew = sum(lying.die.doubt in (Doubt.COCKED, Doubt.STACKED) for lying in sight.thrown)
    return f"{problem} Throw {'it' if askew == 1 else 'them'} again." if askew else problem


def _if_thrown(state: State, sight: Sight, selection: Selection, has_rail: bool) -> tuple[Offer, ...]:
    """The offers if the dice that the camera could not call were thrown: all, or those that are new."""
    new = tuple(lying for lying in sight.maybe_thrown if lying.part is Part.STRAY)
    for extra in (sight.maybe_thrown, new):
        if extra:
            verdict = _match(state, sight.with_thrown(sight.thrown + extra), selection, has_rail)
            if verdict.offers and not (verdict.waiting or verdict.refused):
                return verdict.offers
    return ()


def _told_apart(offers: tuple[Offer, ...]) -> tuple[Offer, ...]:
    if len({offer.sight for offer in offers}) == 1:
        return offers
    return tuple(replace(offer, label=f"Threw {spelled(values(offer.sight.thrown))}") for offer in offers)


def _match(state: State, sight: Sight, selection: Selection, has_rail: bool) -> Verdict:
    count = len(sight.thrown)
    own = own_routes(state)
    fits = [route for route in own if route.count == count]
    if fits and len(own) == 1 and not own[0].choice.options:
        return Verdict(_offers(fits, sight))
    if not fits and (handover := _handover(state, count, selection)):
        return Verdict(_offers([handover], sight))

    shown = shown_routes(state, sight, has_rail)
    selected = _selected_route(state, selection)
    allowed = [route for route in fits if allows(state, sight, route)]
    seen = [route for route in shown if route.count == count] or _with_spare_dice(state, sight, fits)
    if picked := selection.picked:
        seen = [route for route in seen if route.choice.starts_with(picked)] or seen
        if (
            selection.by_button
            and selected in allowed
            and not any(r.choice.starts_with(picked) for r in seen)
        ):
            seen = [selected]
    if not shown and selected in allowed and _stands(state, sight, selected):
        seen = [selected]
    knocked = _knocked(state, sight, only_if_shown=bool(seen))
    more = [route for route in shown or ([selected] if selected else own) if route.count > count]

    if knocked:
        offers = _offers(seen, sight) + knocked
        return Verdict(offers, "Was a die knocked?", "A kept die keeps its value.")
    if seen and (selected in seen or not more):
        offers = _offers(seen, sight)
        return Verdict(offers) if len(offers) == 1 else Verdict(offers, "Which was it?")
    offers = _offers(seen or allowed, sight)
    if more:
        wanted = min(route.count for route in more)
        text = f"Throw {counted(wanted - count, 'more die', 'more dice')}."
        return Verdict(offers, f"{count} of {wanted} dice", text, waiting=True)
    if offers:
        return Verdict(offers, "Which was it?" if len(offers) > 1 else "Was that it?")
    if fits and not shown:
        reason = forbidden(state, sight.remains) or "Those dice cannot be kept"
        return Verdict(_offers(fits, sight), "Not allowed", f"{reason}.", refused=True)
    return _too_many(state, sight, selection, has_rail, shown or ([selected] if selected else own), fits)


def _too_many(
    state: State, sight: Sight, selection: Selection, has_rail: bool, due: list[Route], fits: list[Route]
) -> Verdict:
    count = len(sight.thrown)
    offers = _offers(fits, sight)
    latest = [lying for lying in sight.thrown if lying.die.id in sight.latest]
    if not offers and 0 < len(latest) < count:
        alone = _match(state, sight.with_thrown(latest), selection, has_rail)
        if alone.certain:
            offers = (replace(alone.offers[0], label=f"Only the last {counted(len(latest))}"),)
    wanted = max((route.count for route in due), default=state.game.dice)
    return Verdict(offers, "Too many dice", f"Throw {wanted}, not {count}.", doubtful=True, refused=True)


def _with_spare_dice(state: State, sight: Sight, fits: list[Route]) -> list[Route]:
    """A full set may be other dice than those that have scored, which then still lie there."""
    full = [route for route in fits if route.count >= state.game.dice]
    return [route for route in full if alike(state, route.choice.rail) == alike(state, sight.remains)]


def _selected_route(state: State, selection: Selection) -> Route | None:
    labels = completed(selection.picked or usual_choice(state)).labels
    return next((route for route in own_routes(state) if route.choice.labels == labels), None)


def _stands(state: State, sight: Sight, selected: Route) -> bool:
    """Whether a selection holds good although the dice that it keeps are out of view."""
    could_hand_over = any(route.choice.ends_turn for route in routes(state))
    held_gone = less(selected.choice.held, sight.remains)
    return not held_gone and not (could_hand_over and swept(state, sight))


def _handover(state: State, count: int, selection: Selection) -> Route | None:
    """A full set can be the next player's throw. Ways to end a turn differ only in points."""
    ways = [route for route in routes(state) if route.choice.ends_turn and route.count == count]
    if picked := selection.picked:
        first = picked.options[0].move
        ways = [route for route in ways if route.choice.moves[0] == first] or ways
    usual = usual_choice(state)
    return max(
        ways,
        key=lambda route: (route.choice.after.scores[state.seat], route.choice.starts_with(usual)),
        default=None,
    )


def _knocked(state: State, sight: Sight, *, only_if_shown: bool) -> tuple[Offer, ...]:
    """One die too many may be a kept one, knocked over unseen. The likeliest is the nearest to it."""
    vanished = alike(state, values(sight.vanished))
    if only_if_shown and len(vanished) != 1:
        return ()
    remains = alike(state, sight.remains)
    offers: list[Offer] = []
    for route in _distinct(own_routes(state)):
        missing = less(route.kept, remains + sight.unseen)
        if route.count != len(sight.thrown) - 1 or len(missing) != 1 or not allows(state, sight, route):
            continue
        for kept in sight.vanished:
            if alike(state, [kept.value]) == missing:
                offers += _without_each(sight, route, kept)
                break
    return tuple(offers)


def _without_each(sight: Sight, route: Route, kept: Lying) -> list[Offer]:
    nearest_first = sorted(sight.thrown, key=lambda lying: distance(lying.die, kept.die))
    offers: dict[int, Offer] = {}
    for knocked in nearest_first:
        put_back = Lying(knocked.die, kept.value, Part.TURN)
        dice = tuple(put_back if lying is knocked else lying for lying in sight.dice)
        label = f"The {knocked.value} was a kept {kept.value}"
        offers.setdefault(knocked.value, Offer(route, replace(sight, dice=dice), label))
    return list(offers.values())


def _distinct(found: Sequence[Route]) -> list[Route]:
    best = best_of_each(tuple(route.choice for route in found))
    return [route for route in found if route.choice in best]


def _offers(found: Sequence[Route], sight: Sight) -> tuple[Offer, ...]:
    return tuple(Offer(route, sight, _label(route)) for route in _distinct(found))


def _label(route: Route) -> str:
    return route.choice.label if route.choice.options else route.throw.label
