"""Are these dice fair? A test that may be looked at after every throw.

For each face, a gambler bets that its chance is not 1 in 6, spreading the stake over the other chances by
a beta distribution. With fair dice that is a fair game, so by Ville's inequality the stake is ever
multiplied by `CONVICTING` with a chance of at most 1 in `CONVICTING`, however long one watches. A face's
interval holds every chance against which the gambler would not have won that much.
"""

from collections.abc import Callable, Sequence
from math import ceil, lgamma, log, sqrt
from statistics import NormalDist
from typing import NamedTuple

from games.engine.dice import FACES, counted

FAIR = 1 / 6
FALSE_ALARMS = 0.05
CONVICTING = len(FACES) / FALSE_ALARMS
PRIOR = (10, 50)  # centred on 1 in 6, with most of its weight between 10% and 25%
POWER = 0.9


class FaceShare(NamedTuple):
    face: int
    count: int  # type: ignore[assignment]
    share: float
    low: float
    high: float
    suspect: bool  # the interval leaves out 1 in 6


class Fairness(NamedTuple):
    dice: int
    faces: tuple[FaceShare, ...]
    biased: bool
    detectable: float | None  # the smallest share of one face that would be caught nine times in ten
    headline: str
    verdict: str  # for a player
    scope: str
    detail: str = ""  # how far the verdict can be trusted

    def as_json(self) -> dict[str, object]:
        return self._asdict() | {"faces": [face._asdict() for face in self.faces]}


def judge(counts: Sequence[int], one_die: bool = False) -> Fairness:
    """The verdict on how often each face from 1 to 6 has come up."""
    dice = sum(counts)
    faces = tuple(_face_share(face, count, dice) for face, count in zip(FACES, counts, strict=True))
    suspects = sorted((face for face in faces if face.suspect), key=lambda face: -abs(face.share - FAIR))
    detectable = _detectable(dice)
    seen = counted(dice, "throw") if one_die else counted(dice)
    these = "This die looks" if one_die else "These dice look"
    if suspects:
        worst, headline = suspects[0], f"{these} unfair"
        verdict = (
            f"In {seen}, the {worst.face} came up {counted(worst.count, 'time')}. Fair is about "
            f"{dice * FAIR:,.0f}, and luck is very unlikely to explain the gap."
        )
        detail = (
            f"That is {worst.share:.1%} of the time, against {FAIR:.1%}. "
            "Fair dice are accused like this at most 1 time in 20."
        )
    elif detectable is None:
        headline, verdict = "Too few throws to tell", f"Only {seen} so far. Keep throwing."
        detail = "So few could not show even a gross bias."
    else:
        headline = f"{these} fair so far"
        verdict = f"In {seen}, no face came up more or less often than luck can explain."
        detail = (
            f"A face that comes up {detectable:.1%} of the time, not {FAIR:.1%}, "
            "would show nine times in ten. A smaller bias could still hide."
        )
    scope = (
        "This judges the one die that was thrown."
        if one_die
        else "This judges the set as a whole: one bad die can hide among good ones. "
        "To test one die, throw it alone."
    )
    return Fairness(dice, faces, bool(suspects), detectable, headline, verdict, scope, detail)


def is_suspect(count: int, dice: int, chance: float = FAIR) -> bool:
    """Whether a face seen `count` times among so many dice rules out this chance."""
    hits, misses = PRIOR
    staked = _log_beta(hits + count, misses + dice - count) - _log_beta(hits, misses)
    return staked - count * log(chance) - (dice - count) * log(1 - chance) >= log(CONVICTING)


def _log_beta(a: float, b: float) -> float:
    return lgamma(a) + lgamma(b) - lgamma(a + b)


def _face_share(face: int, count: int, dice: int) -> FaceShare:
    if not dice:
        return FaceShare(face, 0, 0.0, 0.0, 1.0, False)
    share = count / dice
    low, high = (_edge(share, end, lambda chance: is_suspect(count, dice, chance)) for end in (0.0, 1.0))
    return FaceShare(face, count, share, low, high, is_suspect(count, dice))


def _edge(inside: float, outside: float, is_outside: Callable[[float], bool]) -> float:
    while abs(outside - inside) > 1e-7:
        middle = (inside + outside) / 2
        inside, outside = (inside, middle) if is_outside(middle) else (middle, outside)
    return outside


def _detectable(dice: int) -> float | None:
    if not is_suspect(dice, dice):
        return None
    convicting = ceil(_edge(dice * FAIR, dice, lambda count: is_suspect(int(count), dice)) - 1e-6)

    def caught(share: float) -> bool:
        return NormalDist(dice * share, sqrt(dice * share * (1 - share))).cdf(convicting - 0.5) <= 1 - POWER

    return _edge(FAIR, 1.0, caught)
