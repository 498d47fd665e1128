"""The facts that the rules go by: which ways to a throw the dice in the tray fit."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from firmware.table.bags import alike, less
from firmware.table.immutable import Value
from firmware.table.referee.choices import Route, completed, offered, routes, usual_choice
from firmware.table.referee.keep_evidence import Selection, allows, own_routes, shown_routes, swept
from firmware.table.referee.rulings import Offer
from firmware.table.referee.tray_memory import KnownDie, TrayMemory
from games import State


class Case(Value):
    state: State
    tray: TrayMemory
    selection: Selection
    has_rail: bool

    def supposing(self, thrown: Iterable[KnownDie]) -> "Case":
        """As it would be if these dice, and no others, were the throw."""
        return replace(self, tray=self.tray.with_thrown(thrown))

    def offers(self, found: Sequence[Route]) -> tuple[Offer, ...]:
        return tuple(Offer(route, self.tray, route.label) for route in self.distinct(found))

    def distinct(self, found: Sequence[Route]) -> list[Route]:
        best = offered(self.state, (route.choice for route in found))
        return [route for route in found if route.choice in best]

    @cached_property
    def count(self) -> int:
        return len(self.tray.thrown)

    @cached_property
    def own(self) -> list[Route]:
        """The ways for the player in turn to throw on."""
        return own_routes(self.state)

    @cached_property
    def fitting(self) -> list[Route]:
        """Those that throw as many dice as were thrown."""
        return [route for route in self.own if route.count == self.count]

    @cached_property
    def allowed(self) -> list[Route]:
        """Those of the fitting that account for the dice left lying."""
        return [route for route in self.fitting if allows(self.state, self.tray, route)]

    @cached_property
    def shown(self) -> list[Route]:
        """Those whose keep is lying there, however many were thrown."""
        return shown_routes(self.state, self.tray, self.has_rail)

    @cached_property
    def selected(self) -> Route | None:
        keys = completed(self.selection.picked or usual_choice(self.state)).keys
        return next((route for route in self.own if route.choice.keys == keys), None)

    @cached_property
    def due(self) -> list[Route]:
        """Those that the player seemed about to take."""
        return self.shown or ([self.selected] if self.selected else self.own)

    @cached_property
    def longer(self) -> list[Route]:
        """Those that were due, and want more dice."""
        return [route for route in self.due if route.count > self.count]

    @cached_property
    def evident(self) -> list[Route]:
        """Those of the fitting whose keep was seen or selected."""
        selected = self.selected if self.selected in self.allowed else None
        if selected and not self.shown and self._stands(selected):
            return [selected]
        seen = [route for route in self.shown if route.count == self.count] or self._with_spare_dice()
        if (picked := self.selection.picked) is None:
            return seen
        agreeing = [route for route in seen if route.choice.starts_with(picked)]
        return agreeing or ([selected] if selected and self.selection.by_button else seen)

    def _with_spare_dice(self) -> list[Route]:
        """A full set may be other dice than those that have scored, which then still lie there."""
        state = self.state
        full = [route for route in self.fitting if route.count >= state.game.dice]
        return [route for route in full if alike(state, route.choice.rail) == alike(state, self.tray.remains)]

    def _stands(self, selected: Route) -> bool:
        """Whether a selection holds good although the dice that it keeps are out of view."""
        could_hand_over = any(route.choice.ends_turn for route in routes(self.state))
        held_gone = less(selected.choice.held, self.tray.remains)
        return not held_gone and not (could_hand_over and swept(self.state, self.tray))
