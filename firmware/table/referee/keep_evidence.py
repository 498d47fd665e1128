"""What the dice left in the tray say about the choice that a player has made."""

from dataclasses import replace

from firmware.table.bags import alike, among, less
from firmware.table.immutable import Value
from firmware.table.referee import choices
from firmware.table.referee.tray_memory import TrayMemory
from games import Dice, IllegalMove, Kind, Move, State, spelled


class Selection(Value):
    picked: choices.Choice | None = None  # with HOLD, or by putting dice on the rail
    by_button: bool = False
    seen: choices.Choice | None = None  # by taking dice away, which may be no more than gathering them up

    def choice(self, state: State) -> choices.Choice:
        return self.seen or self.picked or choices.usual_choice(state)

    @property
    def picked_keep(self) -> choices.Choice | None:
        """If the buttons have picked one."""
        return (
            self.picked
            if self.by_button and self.picked and self.picked.options[0].kind is Kind.KEEP
            else None
        )

    def carried_to(self, state: State) -> "Selection":
        picked, seen = (
            choice and choices.choice_of(state, choice.moves) for choice in (self.picked, self.seen)
        )
        return Selection(picked, self.by_button and picked is not None, seen)


def own_routes(state: State) -> list[choices.Route]:
    return [route for route in choices.routes(state) if not route.choice.ends_turn]


def allows(state: State, tray: TrayMemory, route: choices.Route) -> bool:
    """Whether the route accounts for every die of the turn that still lies there."""
    return not less(alike(state, tray.remains), route.kept + route.loose)


def shows(state: State, tray: TrayMemory, route: choices.Route) -> bool:
    """Whether just what the route keeps is lying there, but for dice that are kept out of view."""
    if not allows(state, tray, route):
        return False
    remains = alike(state, tray.remains)
    missing = less(route.kept, remains)
    if not less(missing, tray.unseen):
        # A die that was out of view at the last throw cannot vouch for one like it that is kept now.
        return not missing or missing == among(tray.unseen, route.kept)
    return bool(remains) and missing == tuple(sorted(tray.unseen + _just_won(state)))


def _just_won(state: State) -> Dice:
    return alike(state, state.last.aside) if state.last and not state.last.ended_turn else ()


def rail_agrees(state: State, tray: TrayMemory, route: choices.Route) -> bool:
    wanted = less(route.kept, alike(state, route.choice.held))
    return alike(state, tray.rail) in (wanted, less(wanted, tray.unseen))


def swept(state: State, tray: TrayMemory) -> bool:
    """Whether the dice set aside earlier were gathered up too, as they are for the next player."""
    return not tray.remains and bool(less(alike(state, state.tray.rail), tray.unseen + _just_won(state)))


def shown_routes(state: State, tray: TrayMemory, has_rail: bool) -> list[choices.Route]:
    """The routes that the tray shows, those whose very faces lie there first."""
    shown = [route for route in own_routes(state) if shows(state, tray, route)]
    if has_rail:
        shown = [route for route in shown if rail_agrees(state, tray, route)] or shown
    return sorted(shown, key=lambda route: _misfit(tray, route.choice))


def _misfit(tray: TrayMemory, choice: choices.Choice) -> tuple[int, int]:
    felt = less(tray.remains, tray.rail)
    return len(less(choice.rail + choice.held, tray.remains)), len(less(choice.held, felt))


def on_rail(state: State, tray: TrayMemory) -> choices.Choice | None:
    """The pick that the rail shows."""
    rail = alike(state, tray.rail)
    before = alike(state, state.tray.rail)
    railed = among(tray.railed, before)  # any others there were held, and are part of this keep
    if rail in (railed, before, less(before, tray.unseen)):
        return None
    fitting = []
    for pick in choices.first_picks(state) + choices.stands(state):
        after = alike(state, pick.rail + pick.held)
        added, taken = less(after, before), less(before, after)
        if rail in (after, less(after, tray.unseen), less(railed + added, taken)):
            fitting.append(pick)
    return min(fitting, key=lambda pick: _misfit(tray, pick), default=None)


def follow_hands(
    state: State, before: TrayMemory, tray: TrayMemory, selection: Selection, has_rail: bool
) -> Selection:
    """The selection once the dice have been moved from `before` to `tray`."""
    if not choices.first_picks(state):
        return selection
    if (box := selection.picked) and box.options[0].kind is Kind.BOX:  # no hand picks one, or drops it
        return replace(selection, seen=_followed(state, before, tray, Selection(), has_rail).seen)
    return _followed(state, before, tray, selection, has_rail)


def _followed(
    state: State, before: TrayMemory, tray: TrayMemory, selection: Selection, has_rail: bool
) -> Selection:
    railed = on_rail(state, tray)
    if _rail_overrules(before, tray, selection, railed):
        selection = Selection(railed)
    picked = selection.picked
    if _is_being_passed_on(state, tray, picked, railed):
        return Selection(picked)
    shown = [route.choice for route in shown_routes(state, tray, has_rail)]
    agreeing = [choice for choice in shown if picked and choice.starts_with(picked)]
    if not agreeing and picked and selection.by_button and _still_possible(state, tray, picked):
        return Selection(picked, by_button=True)
    if selection.by_button and tray.rail == before.rail:
        railed = None
    return Selection(picked, selection.by_button, _likeliest(state, agreeing or shown) or railed)


def _is_being_passed_on(
    state: State, tray: TrayMemory, picked: choices.Choice | None, railed: choices.Choice | None
) -> bool:
    """Gathering the dice does not undo a stop that the rail showed, or that the display suggests."""
    if picked is None:
        return not tray.remains and choices.usual_choice(state).is_stand
    return picked.is_stand and tray.remains == tray.rail and (railed is None or railed.is_stand)


def _rail_overrules(
    before: TrayMemory, tray: TrayMemory, selection: Selection, railed: choices.Choice | None
) -> bool:
    grown = bool(less(tray.rail, before.rail))
    taken_back = tray.rail != before.rail and len(tray.remains) >= len(before.remains)
    return (grown and railed is not None) or ((grown or taken_back) and not selection.by_button)


def _still_possible(state: State, tray: TrayMemory, picked: choices.Choice) -> bool:
    return any(route.choice.starts_with(picked) and allows(state, tray, route) for route in own_routes(state))


def _likeliest(state: State, shown: list[choices.Choice]) -> choices.Choice | None:
    best, usual = choices.offered(state, shown), choices.usual_choice(state)
    return next((choice for choice in best if choice.starts_with(usual)), best[0] if best else None)


def forbidden(state: State, kept: Dice) -> str | None:
    """Why these dice, which include those set aside earlier, cannot all be kept."""
    picks = choices.first_picks(state) + choices.stands(state)
    dice = alike(state, kept)
    if not picks or any(not less(dice, alike(state, pick.rail + pick.held)) for pick in picks):
        return None
    added = less(kept, state.tray.rail)
    if picks[0].options[0].kind is Kind.KEEP:
        try:
            state.apply(Move(picks[0].moves[0].verb, added))
        except IllegalMove as refusal:
            return str(refusal)[0].upper() + str(refusal)[1:]
    may_hold = any(route.choice.held for route in own_routes(state))
    return f"No play sets aside {spelled(added)}" + ". Leave a held die on the felt" * may_hold
