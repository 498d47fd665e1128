"""Shows the referee each scene, and acts on its ruling."""

from dataclasses import replace

from firmware.table.effects import Cue, Say
from firmware.table.play.house_and_coach import house_option, house_throws, house_to_move
from firmware.table.play.moves import by_button, make, score
from firmware.table.referee import rulings
from firmware.table.referee.choices import first_picks, of_kind, routes, usual_choice
from firmware.table.referee.game_changes import Why
from firmware.table.referee.rules import snatched_up
from firmware.table.state import Mode, Table, Throws
from games import Kind, spelled
from vision.scene import Scene

HOUSE_IS_NEXT = rulings.Refused("The house is next", "End your turn first.")


def awaits_throw(table: Table) -> bool:
    """Whether dice thrown in the tray now can be part of the game."""
    if not table.playing or table.asleep or not routes(table.state) or house_throws(table, table.state):
        return False
    if house_to_move(table):
        option = house_option(table)
        return option is not None and option.kind is Kind.THROW
    return True


def quiet_offer(table: Table) -> rulings.Offer | None:
    offer = table.referee.quiet_offer(table.state) if awaits_throw(table) else None
    return None if offer is None or house_throws(table, offer.route.choice.after) else offer


def on_scene(table: Table, scene: Scene) -> Table:
    before = table.referee.tray
    referee = table.referee.sees(scene, table.state if table.playing else None, table.now)
    table = _shown_to_pages(replace(table, referee=referee), scene)
    open_pages = {page.throws for page in table.pages}
    if not awaits_throw(table) or Throws.IGNORED in open_pages:
        return replace(table, referee=referee.suspended())
    if (obstacle := referee.tray.obstacle) not in (None, before.obstacle) and not referee.tray.thrown:
        table = table.emit(Say(f"{table.state.player}: {obstacle}"))
    tumbled = referee.tray.latest != before.latest
    if tumbled:
        table = (table.closed() if open_pages == {Throws.CLOSE_IT} else table).woken()
    if referee.tray.lifted:
        table = _dice_taken_up(table, new_throw=tumbled)
    if missed := snatched_up(scene):
        table = _held_over(table, missed)
    table = settle(replace(table, referee=table.referee.follows_hands(before, table.state)))
    if table.platform.headless and table.playing and (offer := quiet_offer(table)):
        text = f"The dice {spelled(offer.moves[-1].values)} seem to have been set down, not thrown."
        return _held_over(table, rulings.MaybeThrown("Was that a throw?", text, (offer,)))
    return table


def _shown_to_pages(table: Table, scene: Scene) -> Table:
    table, mode = table.mode.on_scene(table, scene)
    assert isinstance(mode, Mode)
    table = replace(table, mode=mode)
    for at, page in enumerate(table.pages):
        table, page = page.on_scene(table, scene)
        table = replace(table, pages=(*table.pages[:at], page, *table.pages[at + 1 :]))
    return table


def view_lost(table: Table) -> Table:
    """A video has ended, or the camera has gone or come back."""
    ruling = table.referee.ruling
    if table.platform.headless and isinstance(ruling, rulings.TooFew):
        # No more dice will come, and so many are right for the choice that nobody changed.
        meant = table.referee.selection.picked or usual_choice(table.state)
        if offer := next((offer for offer in ruling.offers if offer.route.choice.starts_with(meant)), None):
            table = score(table, offer)
    table = _dice_taken_up(table)
    if table.platform.headless and table.referee.tray.unexplained and awaits_throw(table):
        table = _held_over(table, rulings.Missed("Missed a throw", f"{table.referee.tray.problem}."))
    return replace(table, referee=table.referee.forgets_tray())


def on_input_ended(table: Table) -> Table:
    table = view_lost(table)
    if table.referee.held_over:
        return table
    if table.playing and (boxes := of_kind(table.state, Kind.BOX)):
        return make(table, by_button([boxes[0].move]), Why.CHOSE)
    if not table.playing or not first_picks(table.state):
        return table
    return make(table, by_button(table.referee.selection.choice(table.state).moves[:1]), Why.CHOSE)


def _dice_taken_up(table: Table, *, new_throw: bool = False) -> Table:
    ruling = table.referee.ruling
    if table.platform.headless and isinstance(ruling, rulings.Query) and not table.referee.held_over:
        # Nobody saw that it did not count, so the next dice may well be another player's.
        return _held_over(replace(table, referee=table.referee.dismisses()), ruling)
    referee, unanswered = table.referee.loses_dice(new_throw=new_throw)
    return table if unanswered is None else _held_over(replace(table, referee=referee), unanswered)


def _held_over(table: Table, query: rulings.Query) -> Table:
    return replace(table, referee=table.referee.holds_over(query)).cue(Cue.DOUBT)


def settle(table: Table) -> Table:
    """Score the dice that lie there if they fit, and else note what is wrong with them."""
    referee = table.referee
    if table.pages or not table.playing:
        return table
    if not awaits_throw(table):
        return replace(table, referee=referee.suspended())
    ruling = _not_for_the_house(table, referee.judge(table.state))
    if (offer := _taken_unasked(table, ruling)) is not None:
        return score(table, offer)
    table = replace(table, referee=replace(referee, ruling=ruling))
    return (
        _announced(table, ruling)
        if isinstance(ruling, rulings.Query) and _is_news(ruling, referee.ruling)
        else table
    )


def _not_for_the_house(table: Table, ruling: rulings.Ruling) -> rulings.Ruling:
    """The house throws its own dice, so those in the tray are not its throw."""
    offers = tuple(offer for offer in ruling.offers if not house_throws(table, offer.route.choice.after))
    if offers == ruling.offers:
        return ruling
    if not offers or not isinstance(ruling, rulings.Query):
        return HOUSE_IS_NEXT
    settled = len(offers) == 1 and isinstance(ruling, rulings.WhichChoice)
    return rulings.Score(*offers) if settled else replace(ruling, offers=offers)


def _taken_unasked(table: Table, ruling: rulings.Ruling) -> rulings.Offer | None:
    if isinstance(ruling, rulings.Score) and not table.referee.held_over:
        return ruling.offer
    if isinstance(ruling, rulings.WhichChoice) and table.platform.headless:
        selected = table.referee.selection.choice(table.state)
        return max(ruling.offers, key=lambda offer: offer.route.choice.starts_with(selected))
    return None


def _is_news(query: rulings.Query, before: rulings.Ruling) -> bool:
    return not isinstance(before, rulings.Query) or (before.title, before.text) != (query.title, query.text)


def _announced(table: Table, query: rulings.Query) -> Table:
    table = table.emit(Say(f"{table.state.player}: {query.title}. {query.text}".replace("?.", "?").strip()))
    return table if isinstance(query.by_the_rules, rulings.TooFew) else table.cue(Cue.DOUBT)
