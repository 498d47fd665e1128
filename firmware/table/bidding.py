"""Games of hidden dice: making a bid, and counting the dice in the middle."""

from dataclasses import replace

from firmware.store.model import Source
from firmware.table.choices import of_kind
from firmware.table.pages import Item, Menu, opens
from firmware.table.playing import advised, play_screen
from firmware.table.scoring import choose
from firmware.table.state import Action, Face, Table
from firmware.table.thinking import advice, hidden_dice
from firmware.table.view import Hands, Mark, ShownDie, Tone
from games import Kind, Option
from games.engine.dice import Dice, counted
from games.house import house_show

STILL = 1.0  # seconds for which a count must stand before it can be accepted


def cups(table: Table) -> tuple[int, ...]:
    """In a game of hidden dice, a player's score is the dice under their cup."""
    house = table.game.played.house
    return tuple(0 if seat in house else dice for seat, dice in enumerate(table.state.scores))


def bid_face(table: Table) -> Face:
    state = table.state
    bids = of_kind(state, Kind.BID)
    calls = of_kind(state, Kind.CALL)
    call = Action("Count", lambda table: choose(table, [calls[0].move])) if calls else None
    hands = Hands(cups=cups(table))
    if not bids:
        return Face(play_screen(table, state.prompt), (None, None, call), hands=hands)
    at = table.moment.bid
    if at is None:
        at = bids.index(state.usual) if state.usual in bids else 0
    bid = bids[at]
    quantity, face = bid.move.values
    higher = next(
        (index for index, other in enumerate(bids) if other.move.values >= (quantity + 1, face)), at
    )

    def select(label: str, index: int, repeats: bool = False) -> Action:
        return Action(label, lambda table: table.meanwhile(bid=index % len(bids)), repeats)

    prompt = state.prompt if calls else f"Shake your cups and look. {state.prompt}"
    hints = advice(table)
    if calls and (hint := hints.get((calls[0].label,))):
        prompt = f"Or ask for a count: {hint.text}"
    screen = play_screen(table, prompt, choice=advised(bid.label, at, len(bids), hints.get((bid.label,))))
    make_bid = Action("Bid", lambda table: choose(table, [bid.move]))
    press = (select("Next bid", at + 1) if len(bids) > 1 else None, make_bid, call)
    hold = (select("More", higher, True), select("Back", max(at - 1, 0), True), None)
    return Face(screen, press, hold, hands=hands)


def house_dice(table: Table) -> Dice:
    """What the house's seats put in the middle for a count."""
    hidden = (hidden_dice(table, seat) for seat in table.game.played.house)
    return tuple(sorted(die for hand in hidden for die in house_show(table.state, hand)))


def count_face(table: Table) -> Face:
    """The dice in the middle are counted however they came, but for those left from before the bid."""
    state, sight, from_house = table.state, table.sight, house_dice(table)
    (show,) = of_kind(state, Kind.SHOW)
    middle = sorted((lying for lying in sight.dice if lying.new), key=lambda lying: lying.value)
    counting = tuple(lying.value for lying in middle if lying.value in show.aside)
    dice = tuple(
        ShownDie(
            lying.value,
            Mark.DOUBT if lying.die.doubt else Mark.KEPT if lying.value in show.aside else Mark.OUT,
        )
        for lying in middle
    ) + tuple(ShownDie(die, Mark.HELD) for die in from_house)
    most = sum(cups(table))
    problem = f"Too many dice: there are {most} in play" if len(counting) > most else sight.problem
    screen = play_screen(table, problem or state.prompt, dice, doubt=problem is not None)
    so_far = f"{len(counting + from_house)} so far" + (
        f", {len(from_house)} from the house" if from_house else ""
    )
    screen = replace(screen, outcome=so_far, tone=Tone.DOUBT if problem else Tone.PLAIN)

    accept = None
    if len(counting) <= most and table.now - table.moment.still_since >= STILL and not table.camera_lost:
        move = show.with_dice(counting + from_house)
        accept = Action(f"Accept {len(move.values)}", lambda table: choose(table, [move], Source.CAMERA))
    typing = Action("Type count", opens(_typed_count(show, most, from_house, len(counting))))
    hands = Hands(show=show.aside, cups=cups(table))
    return Face(screen, (typing, None, accept), doubt=problem is not None, hands=hands)


def _typed_count(show: Option, most: int, from_house: Dice, seen: int) -> Menu:
    def item(number: int) -> Item:
        move = show.with_dice(show.aside[-1:] * number + from_house)
        note = "Leave out the house's dice." if from_house else ""
        return Item(
            counted(number), lambda table: choose(table.closed(), [move], Source.TYPED), "", note, "Accept"
        )

    def items(_: Table) -> list[Item]:
        return [Item("Back", Table.back), *map(item, range(most + 1))]

    return Menu("How many count?", items, min(seen, most) + 1, two_way=True)
