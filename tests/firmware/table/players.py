"""Simulated people, who choose a move and then make it with their hands and as few presses as they can."""

import random
from collections import Counter

from firmware.table.bags import less
from firmware.table.view import WinnerScreen
from games import Kind
from tests.firmware.table.pub import END_TURN, HOLD, PASS
from vision.scene import Zone

PICKS = (Kind.KEEP, Kind.PLAY)
ENDINGS = (Kind.BANK, Kind.STOP)


def usual(state, hand):
    return state.usual


class Players:
    """They keep their own record of the game in `meant`, to compare with the table's."""

    def __init__(self, pub, seed, strategy=usual, at_random=0.2, hurry=0.3, clumsy=0.0):
        self.pub = pub
        self.chance = random.Random(seed)
        self.strategy = strategy
        self.at_random = at_random
        self.hurry = hurry  # how often the tray does not come to rest between picking up and throwing
        self.clumsy = clumsy  # how often each of these happens: a bump, a knocked die, late dice
        self.state = pub.state
        self.meant = []
        self.tally = Counter()
        self._cups = {}

    def play(self, most_moves=5000):
        while not self.state.over and len(self.meant) < most_moves:
            self.act()
        assert not self.state.over or isinstance(self.pub.screen, WinnerScreen), self.pub.screen

    def act(self):
        """Everything up to the next throw, bid or end of turn."""
        before, presses, picks = self.state, self.pub.presses, []
        option = self._choose()
        while option.kind in PICKS:
            picks.append(option)
            self._make(option.move)
            if option.ends_turn or self.state.over:
                break
            option = self._choose()
        if option.kind is Kind.THROW:
            self._throw(before, picks, option)
            self.tally["presses to throw on"] += self.pub.presses - presses
        elif option.kind is Kind.BID:
            self._bid(option)
            self.tally["bid presses"] += self.pub.presses - presses
        elif option.kind is Kind.CALL:
            self._count(option)
        elif option.kind is Kind.BOX:
            self._fill(option)
            self.tally["most box presses"] = max(self.tally["most box presses"], self.pub.presses - presses)
        else:
            self._end_turn(before, picks, option)
        if picks or option.kind in ENDINGS:
            self.tally["choices"] += 1
            self.tally["most presses"] = max(self.tally["most presses"], self.pub.presses - presses)
        self.tally["presses"] += self.pub.presses - presses
        self.tally["turns"] += self.state.last.ended_turn

    def _choose(self):
        state = self.state
        if len(state.options) == 1:
            return state.options[0]
        if self.chance.random() < self.at_random:
            return self.chance.choice(state.choices)
        return self.strategy(state, self._cup(state.seat))

    def _make(self, move):
        self.state = self.state.apply(move)
        self.meant.append(str(move))

    def _roll(self, count):
        return self.chance.choices(range(1, 7), k=count)

    def _arrange(self, picks, rail, held, *, hurried=False):
        """Put what has scored on the rail, or leave it lying, and pick up the rest."""
        pub = self.pub
        on_rail = [die.value for die in pub.dice if die.zone is Zone.RAIL]
        if pub.rail:
            for die in less(on_rail, rail):
                pub.take(die, Zone.RAIL)
            if new := less(less(rail, on_rail), less(less(rail, on_rail), pub.felt)):
                pub.to_rail(*new, seen=not hurried)
        lying = held if pub.rail else rail + held
        pub.pick_up(*less(pub.felt, lying), seen=not hurried)

    def _throw(self, before, picks, option):
        pub, tray = self.pub, self.state.tray
        hurried = self.chance.random() < self.hurry
        if picks and not any(before.tray):  # no hand can show this choice
            self._select(picks[0])
        if option.throws >= self.state.game.dice:
            pub.clear(seen=not hurried)
        elif not any(tray) and len(self.state.options) > 1:
            pub.pick_up(*pub.felt[: option.throws], seen=not hurried)
        else:
            self._turn_over(picks)
            self._arrange(picks, tray.rail, tray.held, hurried=hurried)
        dice = self._roll(option.throws)
        self._fumble(dice)
        self.tally["throws"] += 1
        self._make(option.with_dice(dice))
        if pub.question:
            self.tally["questions"] += 1
            self._answer(picks)

    def _fumble(self, dice):
        pub, (bump, knock, late) = self.pub, (self.chance.random() < self.clumsy for _ in range(3))
        if bump:
            pub.bump()
        knock = knock and pub.felt
        if knock:
            die = self.chance.choice(pub.felt)
            pub.knock(die, to=self.chance.randint(1, 6))
            knocked = pub.dice[-1]
        first = self.chance.randint(1, len(dice)) if late else len(dice)
        pub.throw(*dice[:first])
        if dice[first:]:
            pub.throw(*dice[first:])
            pub.wait(1)
        if knock:
            pub.dice = [each for each in pub.dice if each.id != knocked.id]
            pub.place(die)

    def _answer(self, picks):
        pub = self.pub
        keys = [offer.route.choice.keys for offer in pub.step.table.referee.ruling.offers]
        at = keys.index(tuple(pick.key for pick in picks))
        if len(keys) == 2:
            pub.press((HOLD, PASS)[at])
        else:
            pub.press(*[HOLD] * at, PASS)

    def _end_turn(self, before, picks, option):
        pub = self.pub
        if picks:
            first = picks[0]
            if self._selected() != first.label:
                self._arrange(picks, less(before.tray.rail + first.aside, first.returned), ())
            self._select(first)
        pub.press(END_TURN)
        if option.kind in ENDINGS:
            self._make(option.move)

    def _select(self, pick):
        for _ in range(self.pub.screen.choice.count):
            if self._selected() == pick.label:
                break
            self.pub.press(HOLD)

    def _turn_over(self, picks):
        for pick in picks:
            if pick.turned and not less(pick.turned, self.pub.felt):  # or a power cut came after that
                self.pub.pick_up(*pick.turned, seen=False)
                self.pub.place(*pick.turned_to)

    def _fill(self, option):
        pub = self.pub
        boxes = [each for each in self.state.options if each.kind is Kind.BOX]
        onward = (boxes.index(option) - pub.screen.choice.index) % len(boxes)
        pub.press(
            *([HOLD] * onward if onward <= len(boxes) // 2 else [PASS] * (len(boxes) - onward)), END_TURN
        )
        self._make(option.move)

    def _selected(self):
        return self.pub.screen.choice.label.split(", ")[0]

    def _cup(self, seat):
        state = self.state
        if not any(option.kind in (Kind.BID, Kind.CALL, Kind.SHOW) for option in state.options):
            return ()
        if (state.round, seat) not in self._cups:
            self._cups[state.round, seat] = tuple(self._roll(state.scores[seat]))
        return self._cups[state.round, seat]

    def _bid(self, option):
        pub = self.pub
        bids = [each.label for each in self.state.options if each.kind is Kind.BID]
        wanted = bids.index(option.label)

        def ahead():
            return wanted - pub.screen.choice.index

        if ahead() > 2:
            pub.hold(HOLD, 11, until=lambda: ahead() <= 1)
        if ahead() > 2:
            pub.press(*[HOLD] * ahead())
        if ahead() < 0:
            pub.hold(PASS, 11, until=lambda: ahead() == 0)
        pub.press(*[HOLD] * ahead(), PASS)
        self.tally["bids"] += 1
        self._make(option.move)

    def _count(self, option):
        pub = self.pub
        pub.press(END_TURN)
        self._make(option.move)
        (show,) = self.state.options
        shown = []
        for seat in self.state.present:
            dice = [die for die in self._cup(seat) if die in show.aside]
            (pub.place if self.chance.random() < 0.5 else pub.throw)(*dice)
            shown += dice
        pub.accept_count()
        self._make(show.with_dice(shown))
        pub.clear()
