"""What counts as a throw. The rules are tried in order, and the first that applies gives the ruling."""

from collections.abc import Callable
from dataclasses import replace

from firmware.table.bags import alike, less
from firmware.table.referee import rulings
from firmware.table.referee.candidates import Case
from firmware.table.referee.choices import Route, of_kind, routes, usual_choice
from firmware.table.referee.keep_evidence import allows, forbidden
from firmware.table.referee.tray_memory import KnownDie, Role, TrayMemory, distance, values
from games import Kind, State, counted, spelled
from vision.scene import Doubt, Scene

Rule = Callable[[Case], rulings.Ruling | None]


def judge(case: Case) -> rulings.Ruling:
    return _first(READING_RULES, case) or _as_read(case)


def _as_read(case: Case) -> rulings.Ruling:
    return _fit(case.supposing(case.tray.thrown))


def _fit(case: Case) -> rulings.Ruling:
    return _first(FITTING_RULES, case) or too_many_dice(case)


def _first(rules: tuple[Rule, ...], case: Case) -> rulings.Ruling | None:
    return next(filter(None, (rule(case) for rule in rules)), None)


# Was there a throw, and can its reading be trusted?


def snatched_up(scene: Scene) -> rulings.Missed | None:
    """About dice that came and went between two scenes, so it holds beside any ruling on those that lie."""
    return replace(rulings.MISSED, frame=scene.frame) if scene.missed_throw else None


def no_throw_is_due(case: Case) -> rulings.NoThrow | None:
    return None if routes(case.state) else rulings.NO_THROW


def not_seen_to_tumble(case: Case) -> rulings.MaybeThrown | None:
    """The same values lie there again, or a die has bounced onto the rail."""
    if not case.tray.maybe_thrown or not (offers := _if_thrown(case)):
        return None
    if case.tray.thrown and isinstance(without := _as_read(case), rulings.Score):
        offers = (without.offer, *offers)
    return rulings.MaybeThrown("Was that a throw?", "It was hard to see.", _told_apart(offers))


def _if_thrown(case: Case) -> tuple[rulings.Offer, ...]:
    """The offers if the dice that the camera could not call were thrown: all, or those that are new."""
    tray = case.tray
    new = tuple(known for known in tray.maybe_thrown if known.role is Role.STRAY)
    for extra in filter(None, (tray.maybe_thrown, new)):
        ruling = _fit(case.supposing(tray.thrown + extra))
        if isinstance(ruling, rulings.Score | rulings.WhichChoice):
            return ruling.offers
    return ()


def _told_apart(offers: tuple[rulings.Offer, ...]) -> tuple[rulings.Offer, ...]:
    if len({offer.tray for offer in offers}) == 1:
        return offers
    return tuple(replace(offer, label=f"Threw {spelled(values(offer.tray.thrown))}") for offer in offers)


def nothing_tumbled(case: Case) -> rulings.NoThrow | None:
    """Dice were lifted to the rail, slid, turned, bumped or set down, or lay there before the turn."""
    return None if case.tray.thrown else rulings.NO_THROW


def if_set_down_were_thrown(case: Case) -> rulings.Offer | None:
    """The camera can take a gentle throw for dice that were set down, so those that fit are offered."""
    tray = case.tray
    set_down = [known for known in tray.dice if known.set_down]
    if not set_down or tray.thrown or tray.problem or not routes(case.state):
        return None
    ruling = _fit(case.supposing(set_down))
    return ruling.offer if isinstance(ruling, rulings.Score) else None


def cocked_or_stacked(case: Case) -> rulings.Unsure | None:
    askew = sum(known.die.doubt in (Doubt.COCKED, Doubt.STACKED) for known in case.tray.thrown)
    return _unsure(case, f" Throw {'it' if askew == 1 else 'them'} again.") if askew else None


def covered_or_unclear(case: Case) -> rulings.Unsure | None:
    """A hand or a cup is in the way, a die is hard to read, or something may be a die."""
    return None if case.tray.problem is None else _unsure(case)


def _unsure(case: Case, advice: str = "") -> rulings.Unsure:
    if_sure, problem = _as_read(case), (case.tray.problem or "").rstrip(".")
    return rulings.Unsure("Not sure", f"{problem}.{advice}", if_sure.offers, if_sure=if_sure)


def surplus_taken_away(case: Case) -> rulings.TooMany | None:
    """Whoever takes some of a throw away picks which, so the rest is not scored unasked."""
    if case.tray.trimmed and isinstance(rest := _as_read(case), rulings.Score):
        return rulings.TooMany("Score these?", "Some dice were taken away.", rest.offers)
    return None


READING_RULES: tuple[Rule, ...] = (
    no_throw_is_due,
    not_seen_to_tumble,
    nothing_tumbled,
    cocked_or_stacked,
    covered_or_unclear,
    surplus_taken_away,
)


# Which moves do the dice make?


def only_one_way(case: Case) -> rulings.Score | None:
    """There was nothing to choose, and the right number of dice came."""
    if case.fitting and len(case.own) == 1 and not case.own[0].choice.options:
        return rulings.Score(*case.offers(case.fitting))
    return None


def box_comes_first(case: Case) -> rulings.NeedsBox | rulings.Refused | None:
    """After the last throw of a turn that must fill a box, a full set is held until one is picked."""
    if case.own or not of_kind(case.state, Kind.BOX):
        return None
    if case.count != case.state.game.dice:
        return rulings.Refused("No throws left", "Score a box.")
    return held_for_a_box(case.state, case.tray)


def held_for_a_box(state: State, tray: TrayMemory) -> rulings.NeedsBox:
    ways = (route for route in routes(state) if route.choice.ends_turn)
    return rulings.NeedsBox(
        "Which box?", "The next throw is held.", tuple(rulings.Offer(way, tray, way.label) for way in ways)
    )


def full_set_for_next_player(case: Case) -> rulings.Score | None:
    """It ends the turn. Unless a way was picked, that is the one that leaves the player best placed."""
    state = case.state
    ways = [route for route in routes(state) if route.choice.ends_turn and route.count == case.count]
    if case.fitting or not ways:
        return None
    if picked := case.selection.picked:
        ways = [route for route in ways if route.choice.moves[0] == picked.moves[0]] or ways
    usual, merit = usual_choice(state), state.game.merit
    best = max(ways, key=lambda way: (merit(way.choice.after, state.seat), way.choice.starts_with(usual)))
    return rulings.Score(*case.offers([best]))


def choice_moves_no_dice(case: Case) -> rulings.Score | rulings.TooFew | None:
    """The throw confirms the selection. Fewer dice than it allows were meant if the others lie there."""
    state, selected = case.state, case.selected
    if any(state.tray) or selected is None:
        return None
    ways = {route.count: route for route in case.own if route.choice.keys == selected.choice.keys}
    if (way := ways.get(case.count)) is None:
        return None
    offer, missing = rulings.Offer(way, case.tray, way.throw.label), max(ways) - case.count
    if not missing or len(case.tray.dice) == max(ways):
        return rulings.Score(offer)
    text = f"Throw {counted(missing, 'more die')}."
    return rulings.TooFew(f"{case.count} of {max(ways)} dice", text, (offer,), missing=missing)


def stood_or_threw_again(case: Case) -> rulings.Score | rulings.WhichChoice | None:
    """A full set is the next player's if the whole hand was on the rail. After a good hand it may be."""
    state, picked = case.state, case.selection.picked
    theirs = next((way for way in routes(state) if way.choice.is_stand and way.count == case.count), None)
    if theirs is None or not case.allowed or not (picked or usual_choice(state)).is_stand:
        return None
    passed = rulings.Offer(theirs, case.tray, f"{state.player} stopped, {theirs.choice.after.player} threw")
    if picked:
        return rulings.Score(passed)
    again = rulings.Offer(case.allowed[0], case.tray, f"{state.player} threw again")
    return rulings.WhichChoice("Whose throw?", "", (again, passed))


def kept_die_knocked(case: Case) -> rulings.WhichChoice | None:
    """One die too many may be a kept one, knocked over unseen. The likeliest is the nearest to it."""
    if case.evident and len(case.tray.vanished) != 1:
        return None
    knocked = tuple(offer for route in case.distinct(case.own) for offer in _if_knocked(case, route))
    if not knocked:
        return None
    return rulings.WhichChoice(
        "Was a die knocked?", "A kept die keeps its value.", case.offers(case.evident) + knocked
    )


def _if_knocked(case: Case, route: Route) -> list[rulings.Offer]:
    state, tray = case.state, case.tray
    if route.count != case.count - 1 or not allows(state, tray, route):
        return []
    missing = less(route.kept, alike(state, tray.remains) + tray.unseen)
    kept = next((known for known in tray.vanished if alike(state, [known.value]) == missing), None)
    return [] if kept is None else _without_each(tray, route, kept)


def _without_each(tray: TrayMemory, route: Route, kept: KnownDie) -> list[rulings.Offer]:
    offers: dict[int, rulings.Offer] = {}
    for knocked in sorted(tray.thrown, key=lambda known: distance(known.die, kept.die)):
        put_back = KnownDie(knocked.die, kept.value, Role.TURN)
        dice = tuple(put_back if known is knocked else known for known in tray.dice)
        label = f"The {knocked.value} was a kept {kept.value}"
        offers.setdefault(knocked.value, rulings.Offer(route, replace(tray, dice=dice), label))
    return list(offers.values())


def keep_left_lying(case: Case) -> rulings.Score | rulings.WhichChoice | None:
    """The dice that arrived are the throw, and those that stayed, or were selected, are the keep."""
    if not case.evident or (case.longer and case.selected not in case.evident):
        return None
    offers = case.offers(case.evident)
    return rulings.Score(*offers) if len(offers) == 1 else rulings.WhichChoice("Which was it?", "", offers)


def die_comes_late(case: Case) -> rulings.TooFew | None:
    if not case.longer:
        return None
    wanted = min(route.count for route in case.longer)
    text = f"Throw {counted(wanted - case.count, 'more die')}."
    offers = case.offers(case.evident or case.allowed)
    return rulings.TooFew(f"{case.count} of {wanted} dice", text, offers, missing=wanted - case.count)


def number_alone_picks_nothing(case: Case) -> rulings.WhichChoice | None:
    """So many dice are legal, but their keep was neither seen nor selected."""
    if not (offers := case.offers(case.allowed)):
        return None
    return rulings.WhichChoice("Which was it?" if len(offers) > 1 else "Was that it?", "", offers)


def forbidden_keep(case: Case) -> rulings.Refused | None:
    if not case.fitting or case.shown:
        return None
    reason = forbidden(case.state, case.tray.remains) or "Those dice cannot be kept"
    return rulings.Refused("Not allowed", f"{reason}.", case.offers(case.fitting))


def too_many_dice(case: Case) -> rulings.TooMany:
    """What is left when no other rule applies. Some may have been dropped in before the throw."""
    offers = case.offers(case.fitting)
    latest = [known for known in case.tray.thrown if known.die.id in case.tray.latest]
    if (
        not offers
        and 0 < len(latest) < case.count
        and isinstance(alone := _fit(case.supposing(latest)), rulings.Score)
    ):
        offers = (replace(alone.offer, label=f"Only the last {counted(len(latest))}"),)
    wanted = max((route.count for route in case.due), default=case.state.game.dice)
    return rulings.TooMany("Too many dice", f"Throw {wanted}, not {case.count}.", offers)


FITTING_RULES: tuple[Rule, ...] = (
    only_one_way,
    box_comes_first,
    full_set_for_next_player,
    choice_moves_no_dice,
    kept_die_knocked,
    stood_or_threw_again,
    keep_left_lying,
    die_comes_late,
    number_alone_picks_nothing,
    forbidden_keep,
)
