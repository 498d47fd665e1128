"""All that the referee holds between two moves, and the few things that can change it."""

from dataclasses import dataclass, field, replace
from typing import assert_never

from firmware.table.referee import memory
from firmware.table.referee.case import Case
from firmware.table.referee.choices import Choice, first_picks, of_kind
from firmware.table.referee.evidence import Selection, follow_hands
from firmware.table.referee.memory import TrayMemory
from firmware.table.referee.reasons import Fixed, Reason, Scored, Why
from firmware.table.referee.rules import judge
from firmware.table.referee.rulings import MISSED, NO_THROW, Offer, Query, Refused, Ruling
from games import Kind, State
from vision.scene import Scene, TrackedDie

MOST_HELD_OVER = 2


@dataclass(frozen=True)
class Referee:
    has_rail: bool = False
    tray: TrayMemory = field(default_factory=lambda: TrayMemory(restarted=True))
    still_since: float = float("-inf")  # when the dice in the tray, or the game, last changed
    selection: Selection = field(default_factory=Selection)
    ruling: Ruling = NO_THROW  # on the dice that lie there unscored
    held_over: tuple[Query, ...] = ()  # throws whose dice were taken up before they were scored
    last_read: tuple[TrackedDie, ...] = ()  # the last throw, if the camera read it

    @property
    def question(self) -> Query | None:
        """What the players must answer before anything more is scored."""
        if self.held_over:
            return self.held_over[0]
        return self.ruling if isinstance(self.ruling, Query) and self.ruling.offers else None

    def judge(self, state: State) -> Ruling:
        return judge(Case(state, self.tray, self.selection, self.has_rail))

    # The tray

    def sees(self, scene: Scene, state: State | None, now: float) -> "Referee":
        before, tray = self.tray, memory.after_scene(self.tray, scene, state)
        if before.restarted and state is not None:
            tray = _aged(tray, state)
        same = (memory.values(tray.dice), tray.problem) == (memory.values(before.dice), before.problem)
        return replace(self, tray=tray, still_since=self.still_since if same else now)

    def follows_hands(self, before: TrayMemory, state: State) -> "Referee":
        """Dice that were moved select a choice."""
        if self.tray.thrown or self.tray.blind:
            return self
        return replace(self, selection=follow_hands(state, before, self.tray, self.selection, self.has_rail))

    def disregards_dice(self) -> "Referee":
        """Nothing that lies there now is a throw."""
        return replace(self, tray=memory.disregard(self.tray))

    def loses_dice(self, *, new_throw: bool = False) -> tuple["Referee", Query | None]:
        """A question outlives its dice, so that the next throw cannot slip into their place."""
        ruling = self.ruling
        if not ruling.offers or (isinstance(ruling, Query) and isinstance(ruling.by_the_rules, Refused)):
            return self, None
        newer = [known for known in self.tray.thrown if new_throw and known.die.id in self.tray.latest]
        referee = replace(self, tray=memory.disregard(self.tray, but=newer), ruling=NO_THROW)
        # Behind another question, it was judged against a game that the answer will change.
        return referee, ruling if isinstance(ruling, Query) and not self.held_over else MISSED

    def holds_over(self, query: Query) -> "Referee":
        return replace(self, held_over=(*self.held_over, query)[:MOST_HELD_OVER])

    def forgets_tray(self) -> "Referee":
        """The next scene comes from a new tracker."""
        return replace(self, tray=TrayMemory(restarted=True), ruling=NO_THROW)

    # The players

    def selects(self, choice: Choice) -> "Referee":
        return replace(self, selection=Selection(choice, by_button=True))

    def dismisses(self) -> "Referee":
        """The throw that is being asked about does not count."""
        if self.held_over:
            return replace(self, held_over=self.held_over[1:])
        return replace(self.disregards_dice(), ruling=NO_THROW)

    # The game

    def game_changed(self, state: State, why: Reason, now: float) -> "Referee":
        """The one place that decides what outlasts a change: whatever is not named here is forgotten."""
        tray = self.tray if why in (Why.RESTARTED, Why.QUIT, Why.RESUMED) else _aged(self.tray, state)
        fresh = Referee(self.has_rail, tray, now, last_read=self.last_read)
        match why:
            case Why.BEGUN:
                return Referee(self.has_rail, memory.aged(memory.adopt(tray, state)), now)
            case Why.RESTARTED | Why.QUIT:
                return fresh
            case Why.CHOSE:
                return replace(fresh, tray=memory.after_choice(tray, state))
            case Why.OTHER_LEFT:
                selection = self.selection if first_picks(state) else Selection()
                return replace(fresh, tray=memory.after_choice(tray, state), selection=selection)
            case Why.TIME_UP:
                return replace(self, tray=memory.after_choice(tray, state))
            case Why.TYPED:
                return self._answered(replace(fresh, last_read=()), state)
            case Scored(offer):
                return self._scored(fresh, offer, state)
            case Why.UNDONE:
                return Referee(self.has_rail, memory.aged(tray, new=True), now)._adopts(state)
            case Why.REDONE | Why.RESUMED:
                return fresh._adopts(state)
            case Why.REASSIGNED:
                return fresh._adopts(state, keep_throw=True)
            case Fixed():
                return fresh._corrects(why)._adopts(state, keep_throw=True)
            case _:
                assert_never(why)

    def _scored(self, fresh: "Referee", offer: Offer, state: State) -> "Referee":
        fresh = replace(fresh, last_read=tuple(known.die for known in offer.tray.thrown))
        if self.held_over or offer.tray.ids != self.tray.ids:
            return self._answered(fresh, state)
        return replace(fresh, tray=memory.after_throw(offer.tray, state))

    def _answered(self, fresh: "Referee", state: State) -> "Referee":
        """If that was a throw held over, the dice that lie there are a later one, and still wait."""
        later = () if state.over else self.held_over[1:]
        return replace(fresh._adopts(state, keep_throw=bool(self.held_over)), held_over=later)

    def _corrects(self, fixed: Fixed) -> "Referee":
        die_id = fixed.wrong.id if isinstance(fixed.wrong, TrackedDie) else None
        read = tuple(
            replace(die, value=fixed.right, confidence=1.0, doubt=None) if die.id == die_id else die
            for die in sorted(self.last_read, key=lambda die: die.value)
        )
        return replace(
            self, tray=memory.revalued(self.tray, fixed.wrong.value, fixed.right, die_id), last_read=read
        )

    def _adopts(self, state: State, *, keep_throw: bool = False) -> "Referee":
        """Take the dice that lie there afresh, after the game has changed without them."""
        tray = memory.adopt(self.tray, state, keep_throw=keep_throw)
        if not tray.remains:
            return replace(self, tray=tray)
        return replace(
            self, tray=tray, selection=follow_hands(state, TrayMemory(), tray, Selection(), self.has_rail)
        )


def _aged(tray: TrayMemory, state: State) -> TrayMemory:
    """Dice that lie there before a move belong in no later count, unless that move calls the count."""
    return tray if of_kind(state, Kind.SHOW) else memory.aged(tray)
