"""What the dice left in the tray say about the choice that a player has made."""

from dataclasses import dataclass

from firmware.table.bags import alike, among, less
from firmware.table.choices import Choice, Route, best_of_each, first_picks, routes, usual_choice
from firmware.table.sight import Sight
from games import IllegalMove, Kind, Move, State
from games.engine.dice import Dice, spelled


@dataclass(frozen=True)
class Selection:
    picked: Choice | None = None  # with HOLD, or by putting dice on the rail
    by_button: bool = False
    seen: Choice | None = None  # by taking dice away, which may be no more than gathering them up

    def choice(self, state: State) -> Choice:
        return self.seen or self.picked or usual_choice(state)


def own_routes(state: State) -> list[Route]:
    return [route for route in routes(state) if not route.choice.ends_turn]


def allows(state: State, sight: Sight, route: Route) -> bool:
    """Whether the route accounts for every die of the turn that still lies there."""
    return not less(alike(state, sight.remains), route.kept + route.loose)


def shows(state: State, sight: Sight, route: Route) -> bool:
    """Whether just what the route keeps is lying there, but for dice that are kept out of view."""
    if not allows(state, sight, route):
        return False
    remains = alike(state, sight.remains)
    missing = less(route.kept, remains)
    if not less(missing, sight.unseen):
        # A die that was out of view at the last throw cannot vouch for one like it that is kept now.
        return not missing or missing == among(sight.unseen, route.kept)
    return bool(remains) and missing == tuple(sorted(sight.unseen + _just_won(state)))


def _just_won(state: State) -> Dice:
    return alike(state, state.last.aside) if state.last and not state.last.ended_turn else ()


def rail_agrees(state: State, sight: Sight, route: Route) -> bool:
    wanted = less(route.kept, alike(state, route.choice.held))
    return alike(state, sight.rail) in (wanted, less(wanted, sight.unseen))


def swept(state: State, sight: Sight) -> bool:
    """Whether the dice set aside earlier were gathered up too, as they are for the next player."""
    return not sight.remains and bool(less(alike(state, state.tray.rail), sight.unseen + _just_won(state)))


def shown_routes(state: State, sight: Sight, has_rail: bool) -> list[Route]:
    """The routes that the tray shows, those whose very faces lie there first."""
    shown = [route for route in own_routes(state) if shows(state, sight, route)]
    if has_rail:
        shown = [route for route in shown if rail_agrees(state, sight, route)] or shown
    return sorted(shown, key=lambda route: _misfit(sight, route.choice))


def _misfit(sight: Sight, choice: Choice) -> tuple[int, int]:
    felt = less(sight.remains, sight.rail)
    return len(less(choice.rail + choice.held, sight.remains)), len(less(choice.held, felt))


def on_rail(state: State, sight: Sight) -> Choice | None:
    """The pick that the rail shows."""
    rail = alike(state, sight.rail)
    before = alike(state, state.tray.rail)
    if rail in (sight.railed, before, less(before, sight.unseen)):
        return None
    fitting = []
    for pick in first_picks(state):
        after = alike(state, pick.rail + pick.held)
        added, taken = less(after, before), less(before, after)
        if rail in (after, less(after, sight.unseen), less(sight.railed + added, taken)):
            fitting.append(pick)
    return min(fitting, key=lambda pick: _misfit(sight, pick), default=None)


def follow_hands(
    state: State, before: Sight, sight: Sight, selection: Selection, has_rail: bool
) -> Selection:
    """The selection once the dice have been moved from `before` to `sight`."""
    if not first_picks(state):
        return selection
    railed = on_rail(state, sight)
    grown = bool(less(sight.rail, before.rail))
    taken_back = sight.rail != before.rail and len(sight.remains) >= len(before.remains)
    if (grown and railed) or ((grown or taken_back) and not selection.by_button):
        selection = Selection(railed)
    picked = selection.picked
    shown = [route.choice for route in shown_routes(state, sight, has_rail)]
    if picked and (agreeing := [choice for choice in shown if choice.starts_with(picked)]):
        shown = agreeing
    elif (
        picked
        and selection.by_button
        and any(
            route.choice.starts_with(picked) and allows(state, sight, route) for route in own_routes(state)
        )
    ):
        return Selection(picked, by_button=True)
    shown = list(best_of_each(tuple(shown)))
    usual = usual_choice(state)
    seen = next((choice for choice in shown if choice.starts_with(usual)), shown[0] if shown else None)
    if selection.by_button and sight.rail == before.rail:
        railed = None
    return Selection(picked, selection.by_button, seen or railed)


def forbidden(state: State, kept: Dice) -> str | None:
    """Why these dice, which include those set aside earlier, cannot all be kept."""
    picks = first_picks(state)
    dice = alike(state, kept)
    if not picks or any(not less(dice, alike(state, pick.rail + pick.held)) for pick in picks):
        return None
    added = less(kept, state.tray.rail)
    if picks[0].options[0].kind is Kind.KEEP:
        try:
            state.apply(Move(picks[0].moves[0].verb, added))
        except IllegalMove as refusal:
            return str(refusal)[0].upper() + str(refusal)[1:]
    return f"No play sets aside {spelled(added)}"
