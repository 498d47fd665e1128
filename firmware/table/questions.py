"""The screens on which the table asks about a throw."""

from firmware.table.matching import Offer, Verdict
from firmware.table.mending import fix_offer, type_throw
from firmware.table.pages import opens
from firmware.table.scoring import accept, dismiss
from firmware.table.sight import Lying, Sight
from firmware.table.state import Action, Face, Table
from firmware.table.view import DiceScreen, Mark, ShownDie, Tone

IGNORE = Action("Ignore", dismiss)


def shown(dice: tuple[Lying, ...]) -> tuple[ShownDie, ...]:
    in_order = sorted(dice, key=lambda lying: lying.value)
    return tuple(ShownDie(lying.value, Mark.DOUBT if lying.die.doubt else Mark.PLAIN) for lying in in_order)


def question_face(table: Table) -> Face | None:
    if table.unanswered:
        verdict = table.unanswered[0]
        return _asking(table, verdict, late=True) if verdict.offers else _missed(table, verdict)
    current = table.moment.verdict
    return _asking(table, current, late=False) if current is not None and current.offers else None


def _missed(table: Table, verdict: Verdict) -> Face:
    editor = type_throw(table)
    typing = Action("Type it", opens(editor)) if editor else None
    if waiting := table.sight.thrown:
        text, onward = "Count this one instead, or type the missed one first.", "Count this"
    else:
        text, onward = f"{verdict.text} Type it, or throw again.", "Throw again"
    screen = DiceScreen(verdict.title, shown(waiting), text, Tone.DOUBT)
    return Face(screen, (typing, Action(onward, dismiss), None), doubt=True)


def _asking(table: Table, verdict: Verdict, *, late: bool) -> Face:
    offers = verdict.offers
    at = table.moment.offer % len(offers)
    title, lead = ("Did this count?", "") if late else (verdict.title, verdict.text)
    fix = None
    if len(offers) == 2:
        text = f"A: {offers[0].label}\nB: {offers[1].label}"
        first, second = _answer("A", offers[0]), _answer("B", offers[1])
    elif len(offers) > 2:
        text = f"{offers[at].label}? ({at + 1} of {len(offers)})"
        first = Action("Another", lambda table: table.meanwhile(offer=at + 1))
        second = _answer("Yes", offers[at])
    else:
        text = _proposal(verdict, offers[0])
        fix = Action("Fix a die", opens(fix_offer(offers[0]))) if verdict.doubtful else None
        second = _answer("Count it", offers[0])
    if len(offers) == 2 and not (verdict.waiting or verdict.refused or offers[0].sight.problem):
        lead = ""
    screen = DiceScreen(title, _dice_asked_about(offers, at), f"{lead}\n{text}".strip(), Tone.DOUBT)
    return Face(screen, (first if len(offers) > 1 else fix, second, IGNORE), doubt=True)


def _proposal(verdict: Verdict, offer: Offer) -> str:
    if verdict.waiting or verdict.refused:
        return f"Or count it as: {offer.label}"
    if verdict.doubtful:
        return f"After: {offer.label}" if offer.route.choice.options else ""
    return f"{offer.label}?"


def _answer(label: str, offer: Offer) -> Action:
    return Action(label, lambda table: accept(table, offer))


def _dice_asked_about(offers: tuple[Offer, ...], at: int) -> tuple[ShownDie, ...]:
    """Every die that any offer takes for thrown, and any other that the camera doubts."""
    thrown = {lying.die.id: lying for offer in offers for lying in offer.sight.thrown}
    return shown(tuple(thrown.values()) + doubted(offers[at].sight, but=set(thrown)))


def doubted(sight: Sight, *, but: set[int]) -> tuple[Lying, ...]:
    return tuple(lying for lying in sight.dice if lying.die.doubt and lying.die.id not in but)
