"""The table asks about a throw."""

from dataclasses import replace

from firmware.table.menus.dice_entry import offer_editor, throw_editor
from firmware.table.menus.pages import open_page, show
from firmware.table.modes.play_screen import as_read, with_doubted
from firmware.table.modes.turn import hand_actions
from firmware.table.play.moves import accept, dismiss
from firmware.table.referee.rulings import Offer, Query, Refused, TooFew
from firmware.table.state import Action, Dialog, Mode, Table, do
from firmware.table.view import DiceScreen, ScreenTone

IGNORE = Action("Ignore", do(dismiss))


class QuestionMode(Mode):
    question: tuple[int, str, str]  # the number of moves, the title and the text
    offer: int = 0  # the one on show, where there are too many for a button each

    @property
    def about(self) -> object:
        return self.question

    def dialog(self, table: Table) -> Dialog:
        query = table.referee.question
        assert query is not None
        if not query.offers:
            return _missed(table, query)
        offers, at = query.offers, self.offer % len(query.offers)
        title, lead = ("Did this count?", "") if table.referee.held_over else (query.title, query.text)
        if len(offers) == 1:
            text, first, second = _count_it(query, offers[0])
        elif len(offers) == 2:
            text = f"A: {offers[0].label}\nB: {offers[1].label}"
            first, second = Action("A", do(accept, offers[0])), Action("B", do(accept, offers[1]))
            lead = lead if _is_irregular(query) or offers[0].tray.problem else ""
        else:
            text = f"{'Or: ' * _is_irregular(query)}{offers[at].label}? ({at + 1} of {len(offers)})"
            first, second = (
                Action("Another", show(replace(self, offer=at + 1))),
                Action("Yes", do(accept, offers[at])),
            )
        dice = with_doubted((known for offer in offers for known in offer.tray.thrown), offers[at].tray)
        screen = DiceScreen(title, dice, f"{lead}\n{text}".strip(), ScreenTone.DOUBT)
        return Dialog(screen, (first, second, IGNORE), doubt=True, hands=hand_actions(table))


def _is_irregular(query: Query) -> bool:
    """Whether the players were told to do something else, so that the offers are only a way out."""
    return isinstance(query.by_the_rules, TooFew | Refused)


def _count_it(query: Query, offer: Offer) -> tuple[str, Action | None, Action]:
    if _is_irregular(query):
        text = f"Or count it as: {offer.label}"
    elif query.about_the_dice:
        text = f"After: {offer.label}" if offer.route.choice.options else ""
    else:
        text = f"{offer.label}?"
    fix = Action("Fix a die", open_page(offer_editor(offer))) if query.about_the_dice else None
    return text, fix, Action("Count it", do(accept, offer))


def _missed(table: Table, query: Query) -> Dialog:
    editor = throw_editor(table)
    typing = Action("Type it", open_page(editor)) if editor else None
    if waiting := table.referee.tray.thrown:
        text = "Count this one instead" + (", or type the missed one first." if editor else "?")
        onward = "Count this"
    elif editor:
        text, onward = f"{query.text} Type it, or throw again.", "Throw again"
    else:  # no throw is due until a choice is made
        text, onward = f"{query.text} It does not count.", "Carry on"
    screen = DiceScreen(query.title, as_read(waiting), text, ScreenTone.DOUBT)
    return Dialog(screen, (typing, Action(onward, do(dismiss)), None), doubt=True, hands=hand_actions(table))
