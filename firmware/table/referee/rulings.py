"""What the referee can make of the dice that have come since the last move."""

from dataclasses import replace

from firmware.table.immutable import Value
from firmware.table.referee.choices import Route, route_of
from firmware.table.referee.tray_memory import TrayMemory, values
from games import Move, State


class Offer(Value, eq=False):
    """One way to score what lies there. Another look at the same dice makes an equal one."""

    route: Route
    tray: TrayMemory  # with just the dice of this throw marked as thrown
    label: str = ""

    @property
    def moves(self) -> tuple[Move, ...]:
        return (*self.route.choice.moves, self.route.throw.with_dice(values(self.tray.thrown)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Offer) and (self.moves, self.label) == (other.moves, other.label)

    def __hash__(self) -> int:
        return hash(self.moves)


class NoThrow(Value):
    @property
    def offers(self) -> tuple[Offer, ...]:
        return ()


class Score(Value):
    """The dice fit exactly one thing."""

    offer: Offer

    @property
    def offers(self) -> tuple[Offer, ...]:
        return (self.offer,)


class Query(Value):
    """The players are needed. With no offers, the tray can only say what is wrong."""

    title: str
    text: str = ""
    offers: tuple[Offer, ...] = ()

    @property
    def about_the_dice(self) -> bool:
        """Whether the throw itself is in doubt, and not only the choice before it."""
        return False

    @property
    def by_the_rules(self) -> "Ruling":
        """The ruling if the dice are as they were read."""
        return self


class WhichChoice(Query):
    """The throw is good, and the choice before it is not known."""


class NeedsBox(WhichChoice):
    """The next player has thrown. There is an offer for each box that the last one could fill."""


class TooFew(Query, kw_only=True):
    """More dice may yet come."""

    missing: int


class Refused(Query):
    """The players are told that it does not count, so they may simply throw again."""


class TooMany(Refused):
    @property
    def about_the_dice(self) -> bool:
        return True


class MaybeThrown(Query):
    @property
    def about_the_dice(self) -> bool:
        return True


class Missed(Query):
    """There was a throw, and its dice are not known."""

    frame: int | None = None  # of the scene that said so


class Unsure(Query, kw_only=True):
    """The reading cannot be trusted."""

    if_sure: "Ruling"

    @property
    def about_the_dice(self) -> bool:
        return True

    @property
    def by_the_rules(self) -> "Ruling":
        return self.if_sure


Ruling = NoThrow | Score | Query

NO_THROW = NoThrow()
MISSED = Missed("Missed a throw", "The dice were taken up too soon.")


def carried(query: Query, state: State) -> Query:
    """The query in a game that has changed beneath it. With no offer left, there was still a throw."""
    offers = tuple(
        replace(offer, route=route)
        for offer in query.offers
        if (route := route_of(state, offer.moves))
        and route.choice.after.seat == offer.route.choice.after.seat
    )
    return replace(query, offers=offers) if offers or not query.offers else MISSED
