"""Are these dice fair? The verdict on all throws so far, or on dice thrown for the purpose."""

from dataclasses import replace
from functools import lru_cache

from firmware.table.effects import CountFaces, Cue
from firmware.table.events import FacesCounted
from firmware.table.menus.pages import BACK, Item, ListPage, Menu, TextPage, open_page, request
from firmware.table.state import Action, Dialog, Page, Table, Throws
from firmware.table.view import Bar, FairnessScreen, TextScreen
from games import FACES
from games.fairness import Fairness, judge
from vision.scene import Scene


def _chart(fairness: Fairness, text: str) -> Dialog:
    bars = tuple(Bar(face.share, face.low, face.high) for face in fairness.faces)
    more = Action("Explain", open_page(TextPage(fairness.headline, (fairness.detail, fairness.scope))))
    return Dialog(FairnessScreen(fairness.headline, bars, text), (None, more, BACK))


class AllThrows(Page):
    fairness: Fairness | None = None

    def dialog(self, table: Table) -> Dialog:
        if self.fairness is None:
            return Dialog(TextScreen("Are the dice fair?", "Counting the throws."), (None, None, BACK))
        return _chart(self.fairness, self.fairness.verdict)


def on_faces_counted(table: Table, counted: FacesCounted) -> Table:
    return table.showing(AllThrows(judge(counted.counts))) if isinstance(table.top, AllThrows) else table


class DiceTest(Page):
    throws = Throws.IGNORED

    one_die: bool
    counts: tuple[int, ...] = (0,) * len(FACES)
    left_out: str = ""  # why the last throw was

    def dialog(self, table: Table) -> Dialog:
        fairness = _judged(self.counts, self.one_die)
        start = "Throw the one die" if self.one_die else "Throw the dice"
        text = fairness.verdict if fairness.dice else f"{start} again and again. No game is scored."
        chart = _chart(fairness, f"Not counted. {self.left_out}." if self.left_out else text)
        return chart._replace(doubt=bool(self.left_out))

    def on_scene(self, table: Table, scene: Scene) -> tuple[Table, Page]:
        thrown = [die.value for die in scene.thrown if die.knocked_from is None]
        if not thrown:
            return table, self
        if problem := scene.problem or "Throw the one die alone" * (self.one_die and len(thrown) > 1):
            return table.woken(), replace(self, left_out=problem.rstrip("."))
        counts = tuple(count + thrown.count(face) for face, count in zip(FACES, self.counts, strict=True))
        return table.woken().cue(Cue.THROW), replace(self, counts=counts, left_out="")


_judged = lru_cache(maxsize=1)(judge)  # a dialog is made several times a second


class FairnessMenu(ListPage):
    def contents(self, table: Table) -> Menu:
        judge_all = open_page(AllThrows()) + request(CountFaces())
        as_a_whole = "Throw some dice for the purpose, and judge them as a whole."
        return "Are the dice fair?", [
            Item("All throws so far", judge_all, note="Every throw that the camera has read on this tray."),
            Item("Test a set", open_page(DiceTest(one_die=False)), note=as_a_whole),
            Item("Test one die", open_page(DiceTest(one_die=True)), note="A set can hide one bad die."),
        ]
