"""All that the referee holds between two moves, and the few things that can change it."""

from dataclasses import field, replace
from typing import NamedTuple, assert_never

from firmware.table.immutable import Value
from firmware.table.referee import tray_memory as memory
from firmware.table.referee.candidates import Case
from firmware.table.referee.choices import Choice, of_kind
from firmware.table.referee.game_changes import Fixed, Reason, Scored, Why
from firmware.table.referee.keep_evidence import Selection, follow_hands, on_rail
from firmware.table.referee.rules import if_set_down_were_thrown, judge
from firmware.table.referee.rulings import MISSED, NO_THROW, Missed, Offer, Query, Refused, Ruling, carried
from firmware.table.referee.tray_memory import TrayMemory
from games import Kind, State
from vision.scene import Scene, TrackedDie

MOST_HELD_OVER = 2


class LastRead(NamedTuple):
    frame: int
    dice: tuple[TrackedDie, ...]


class Referee(Value):
    has_rail: bool = False
    tray: TrayMemory = field(default_factory=lambda: TrayMemory(restarted=True))
    still_since: float = float("-inf")  # when the dice in the tray, or the game, last changed
    selection: Selection = field(default_factory=Selection)
    ruling: Ruling = NO_THROW  # on the dice that lie there unscored
    held_over: tuple[Query, ...] = ()  # throws whose dice were taken up before they were scored
    last_read: LastRead | None = None  # the last throw, if the camera read it
    typed: bool = False  # the last throw was, so its dice may never have been in the tray

    @property
    def question(self) -> Query | None:
        """What the players must answer before anything more is scored."""
        if self.held_over:
            return self.held_over[0]
        return self.ruling if isinstance(self.ruling, Query) and self.ruling.offers else None

    @property
    def disputed_frame(self) -> int | None:
        """Of the scene of the throw that is waiting to be settled, if the camera reported one."""
        if self.held_over:
            query = self.held_over[0]
            return query.frame if isinstance(query, Missed) else query.offers[0].tray.thrown_at
        return self.tray.thrown_at if self.ruling != NO_THROW or self.tray.unexplained else None

    def judge(self, state: State) -> Ruling:
        return judge(Case(state, self.tray, self.selection, self.has_rail))

    def quiet_offer(self, state: State) -> Offer | None:
        """Dice that were set down, and fit the throw that is due. One press counts them."""
        if self.held_over or self.ruling != NO_THROW:
            return None
        return if_set_down_were_thrown(Case(state, self.tray, self.selection, self.has_rail))

    # The tray

    def sees(self, scene: Scene, state: State | None, now: float) -> "Referee":
        before, tray = self.tray, memory.after_scene(self.tray, scene, state)
        if before.restarted and state is not None:
            tray = _aged(memory.after_typing(tray, state) if self.typed and not tray.thrown else tray, state)
        same = (memory.values(tray.dice), tray.problem) == (memory.values(before.dice), before.problem)
        return replace(self, tray=tray, still_since=self.still_since if same else now)

    def follows_hands(self, before: TrayMemory, state: State) -> "Referee":
        """Dice that were moved select a choice."""
        # To a new tracker the whole rail is news, which must not overrule a button.
        if self.tray.thrown or self.tray.blind:
            return self
        if before.restarted and (self.selection.by_button or not self._shows_a_keep(state)):
            return self
        if (before.remains, before.rail) == (self.tray.remains, self.tray.rail):
            return self
        return replace(self, selection=follow_hands(state, before, self.tray, self.selection, self.has_rail))

    def _shows_a_keep(self, state: State) -> bool:
        """Dice that nobody saw moved may be left from another throw, and match some of this one by chance."""
        strays = self.tray.having(memory.Role.STRAY)
        return memory.is_whole(self.tray, state) or not (strays or self.typed)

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

    def suspended(self) -> "Referee":
        """For while the tray is not followed: any open question is held over, and its dice are spent."""
        referee, query = self.loses_dice()
        referee = replace(referee.disregards_dice(), ruling=NO_THROW)
        return referee if query is None else referee.holds_over(query)

    def forgets_tray(self) -> "Referee":
        """The next scene comes from a new tracker."""
        return replace(self, tray=TrayMemory(restarted=True), ruling=NO_THROW)

    # The players

    def selects(self, choice: Choice) -> "Referee":
        """Picking a box leaves alone the keep that the hands have made."""
        by_hand = self.selection.seen or (None if self.selection.by_button else self.selection.picked)
        seen = by_hand if choice.options[0].kind is Kind.BOX else None
        return replace(self, selection=Selection(choice, by_button=True, seen=seen))

    def learns_logo(self, descriptor: bytes, value: int | None) -> "Referee":
        """For the throws that are held over. The camera reads again the dice that still lie there."""

        def answered(query: Query) -> Query:
            offers = (
                replace(offer, tray=memory.with_logo_answered(offer.tray, descriptor, value))
                for offer in query.offers
            )
            return replace(query, offers=tuple(offers))

        return replace(self, held_over=tuple(map(answered, self.held_over)))

    def dismisses(self) -> "Referee":
        """The throw that is being asked about does not count."""
        if self.held_over:
            return replace(self, held_over=self.held_over[1:])
        return replace(self.disregards_dice(), ruling=NO_THROW)

    # The game

    def game_changed(self, state: State, why: Reason, now: float) -> "Referee":
        """The one place that decides what outlasts a change: whatever is not named here is forgotten."""
        fresh = Referee(
            self.has_rail, _aged(self.tray, state), now, last_read=self.last_read, typed=self.typed
        )
        match why:
            case Why.BEGUN:
                return Referee(self.has_rail, memory.aged(memory.adopt(self.tray, state)), now)
            case Why.ASIDE:
                return replace(self, tray=fresh.tray)._carried_to(state)
            case Why.QUIT | Why.RESTARTED:
                return self.suspended()._carried_to(state)
            case Why.RESUMED:
                return replace(self, tray=memory.adopt(self.tray, state))
            case Why.CHOSE:
                return replace(fresh, tray=memory.after_choice(fresh.tray, state))
            case Why.LEFT | Why.REDONE:
                return fresh._adopts(state)
            case Why.UNDONE:
                return replace(fresh, tray=memory.aged(self.tray, new=True), last_read=None)._adopts(state)
            case Why.TYPED:
                return self._answered(replace(fresh, last_read=None), state)
            case Scored(offer):
                return self._scored(fresh, offer, state)
            case Why.REASSIGNED | Why.AMENDED:
                return self._corrected(fresh, state)
            case Fixed():
                return self._corrected(fresh._corrects(why), state)
            case _:
                assert_never(why)

    def _carried_to(self, state: State) -> "Referee":
        """With all that is pending, as far as it still makes sense in this state."""
        if state.over:
            return Referee(self.has_rail, self.tray, self.still_since, last_read=self.last_read)
        held_over = tuple(carried(query, state) for query in self.held_over)
        return replace(self, selection=self.selection.carried_to(state), held_over=held_over)

    def _corrected(self, fresh: "Referee", state: State) -> "Referee":
        """An earlier throw was put right. Those that came after it were thrown all the same."""
        return replace(fresh._adopts(state, keep_throw=True), held_over=self._carried_to(state).held_over)

    def _scored(self, fresh: "Referee", offer: Offer, state: State) -> "Referee":
        fresh = replace(
            fresh, last_read=LastRead(offer.tray.thrown_at, tuple(known.die for known in offer.tray.thrown))
        )
        if self.held_over or offer.tray.ids != self.tray.ids:
            return self._answered(fresh, state)
        tray = memory.after_throw(offer.tray, state)
        return replace(fresh, tray=tray, selection=Selection(on_rail(state, tray)))

    def _answered(self, fresh: "Referee", state: State) -> "Referee":
        """If that was a throw held over, the dice that lie there are a later one, and still wait."""
        later = () if state.over else self.held_over[1:]
        return replace(fresh._adopts(state, keep_throw=bool(self.held_over)), held_over=later)

    def _corrects(self, fixed: Fixed) -> "Referee":
        die_id = fixed.wrong.id if isinstance(fixed.wrong, TrackedDie) else None
        tray = memory.revalued(self.tray, fixed.wrong.value, fixed.right, die_id)
        if self.last_read is None:
            return replace(self, tray=tray)
        dice = tuple(
            replace(die, value=fixed.right, confidence=1.0, doubt=None) if die.id == die_id else die
            for die in self.last_read.dice
        )
        return replace(self, tray=tray, last_read=self.last_read._replace(dice=dice))

    def _adopts(self, state: State, *, keep_throw: bool = False) -> "Referee":
        """Take the dice that lie there afresh, after the game has changed without them."""
        if self.typed and not (keep_throw and self.tray.thrown):
            tray = memory.after_typing(self.tray, state)
        else:
            tray = memory.adopt(self.tray, state, keep_throw=keep_throw)
        if not tray.remains or not replace(self, tray=tray)._shows_a_keep(state):
            return replace(self, tray=tray)
        return replace(
            self, tray=tray, selection=follow_hands(state, TrayMemory(), tray, Selection(), self.has_rail)
        )


def _aged(tray: TrayMemory, state: State) -> TrayMemory:
    """Dice that lie there before a move belong in no later count, unless that move calls the count."""
    return tray if of_kind(state, Kind.SHOW) else memory.aged(tray)
