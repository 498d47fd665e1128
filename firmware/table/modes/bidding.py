"""Games of hidden dice: making a bid, and counting the dice in the middle."""

from dataclasses import replace

from firmware.store.model import Source
from firmware.table.menus.dice_entry import CountEditor
from firmware.table.menus.pages import open_page, show
from firmware.table.modes.play_screen import advised, play_screen
from firmware.table.play.house_and_coach import advice, hidden_dice
from firmware.table.play.moves import make_moves, select
from firmware.table.referee.choices import of_kind
from firmware.table.referee.tray_memory import KnownDie
from firmware.table.state import Action, Dialog, Mode, Table, do
from firmware.table.view import DiceScreen, HandActions, Mark, PlayScreen, ScreenTone, ShownDie
from games import Dice, Kind, Option
from games.house import house_show

STILL = 1.0  # seconds for which a count must stand before it can be accepted


def cups(table: Table) -> tuple[int, ...]:
    """How many dice each person has hidden."""
    state, house = table.state, table.match.played.house
    return tuple(
        0 if seat in house else state.game.hidden_dice(state, seat) for seat in range(len(state.players))
    )


def house_dice(table: Table) -> Dice:
    """What the house's seats put in the middle for a count."""
    hidden = (hidden_dice(table, seat) for seat in table.match.played.house)
    return tuple(sorted(die for hand in hidden for die in house_show(table.state, hand)))


class BiddingTurn(Mode):
    def dialog(self, table: Table) -> Dialog:
        state = table.state
        bids, calls = of_kind(state, Kind.BID), of_kind(state, Kind.CALL)
        call = Action("Count", do(make_moves, (calls[0].move,))) if calls else None
        hands = HandActions(cups=cups(table))
        if not bids:
            return Dialog(play_screen(table, state.prompt), (None, None, call), hands=hands)
        at = _selected(table, bids)
        bid = bids[at]

        def selecting(label: str, index: int, repeats: bool = False) -> Action:
            return Action(label, do(select, bids[index % len(bids)], steps=True), repeats)

        prompt = state.prompt if calls else f"Shake your cups and look. {state.prompt}"
        hint = advice(table).get((calls[0].key,)) if calls else None
        screen = play_screen(
            table,
            f"Or ask for a count: {hint.text}" if hint else prompt,
            choice=advised(table, bid, bid.label, at, len(bids)),
            next_step=state.prompt if calls else "Shake, look, then bid",
            coached=hint is not None,
        )
        press = (
            selecting("Next bid", at + 1) if len(bids) > 1 else None,
            Action("Bid", do(make_moves, (bid.move,))),
            call,
        )
        hold = (selecting("More", _one_more(bids, at), True), selecting("Back", max(at - 1, 0), True), None)
        return Dialog(screen, press, hold, hands=hands)


def _selected(table: Table, bids: tuple[Option, ...]) -> int:
    picked = table.referee.selection.picked
    wanted = picked.options[0] if picked else table.state.usual
    return bids.index(wanted) if wanted in bids else 0


def _one_more(bids: tuple[Option, ...], at: int) -> int:
    """The bid of one more die of the same face, if there is one."""
    quantity, face = bids[at].move.values
    return next((index for index, bid in enumerate(bids) if bid.move.values >= (quantity + 1, face)), at)


class Counting(Mode):
    """The dice in the middle are counted however they came, but for those left from before the bid."""

    moves: int
    none_proposed: bool = False

    @property
    def about(self) -> object:
        return self.moves

    def dialog(self, table: Table) -> Dialog:
        (count,) = of_kind(table.state, Kind.SHOW)
        middle = sorted(
            (known for known in table.referee.tray.dice if known.new), key=lambda known: known.value
        )
        counting, from_house = (
            tuple(known.value for known in middle if known.value in count.aside),
            house_dice(table),
        )
        most, hands = sum(cups(table)), HandActions(show=count.aside, cups=cups(table))
        move = count.with_dice(counting + from_house)
        accepting = do(make_moves, (move,), Source.CAMERA)
        if self.none_proposed and not counting:
            faces = " or ".join(f"{face}s" for face in count.aside)
            title = f"Only the house's {len(from_house)}?" if from_house else "None at all?"
            text = f"Has nobody{' else' * bool(from_house)} any {faces}? If anyone has, put them in the tray."
            question = DiceScreen(
                title, tuple(ShownDie(die, Mark.HELD) for die in from_house), text, ScreenTone.DOUBT
            )
            back = Action("Back", show(replace(self, none_proposed=False)))
            return Dialog(question, (None, Action("Nobody has", accepting), back), doubt=True, hands=hands)

        # An empty tray may only mean that the dice are still on their way.
        onward = (
            Action(f"Accept {len(move.values)}", accepting)
            if counting
            else Action("None?", show(replace(self, none_proposed=True)))
        )
        typing = Action(
            "Type count",
            open_page(CountEditor(count, most, from_house, selected=min(len(counting), most))),
        )
        problem = (
            f"Too many dice: there are {most} in play" if len(counting) > most else table.referee.tray.problem
        )
        screen = _count_screen(table, middle, count, problem)
        press = (typing, None, onward if len(counting) <= most and _is_still(table) else None)
        return Dialog(screen, press, doubt=problem is not None, hands=hands)


def _count_screen(table: Table, middle: list[KnownDie], count: Option, problem: str | None) -> PlayScreen:
    from_house = house_dice(table)
    dice = (*(_counted(known, count) for known in middle), *(ShownDie(die, Mark.HELD) for die in from_house))
    faces = " and ".join(f"{face}s" for face in count.aside)
    found = len(from_house) + sum(known.value in count.aside for known in middle)
    return replace(
        play_screen(table, problem or table.state.prompt, dice, next_step=f"Put {faces} in the tray"),
        outcome=f"{found} so far" + (f", {len(from_house)} from the house" if from_house else ""),
        tone=ScreenTone.DOUBT if problem else ScreenTone.PLAIN,
    )


def _is_still(table: Table) -> bool:
    seen = not (table.camera_lost or table.referee.tray.blind)
    return seen and table.now - table.referee.still_since >= STILL


def _counted(known: KnownDie, count: Option) -> ShownDie:
    counts = known.value in count.aside
    return ShownDie(known.value, Mark.DOUBT if known.die.doubt else Mark.KEPT if counts else Mark.OUT)
