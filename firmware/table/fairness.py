"""Are these dice fair? The verdict on all throws so far, or on dice thrown for the purpose."""

from dataclasses import dataclass, replace

from firmware.table.effects import CountFaces, Cue
from firmware.table.events import FacesCounted
from firmware.table.pages import BACK, Item, Menu, Text, opens
from firmware.table.state import Action, Face, Page, Table, Throws
from firmware.table.view import Bar, FairnessScreen, TextScreen
from games.engine.dice import FACES
from games.fairness import Fairness, judge
from vision.scene import Scene


def _chart(fairness: Fairness, text: str) -> Face:
    bars = tuple(Bar(face.share, face.low, face.high) for face in fairness.faces)
    more = Action("Explain", opens(Text(fairness.headline, (fairness.verdict, fairness.scope))))
    return Face(FairnessScreen(fairness.headline, bars, text), (None, more, BACK))


@dataclass(frozen=True)
class AllThrows(Page):
    fairness: Fairness | None = None

    def face(self, table: Table) -> Face:
        if self.fairness is None:
            return Face(TextScreen("Are the dice fair?", "Counting…"), (None, None, BACK))
        return _chart(self.fairness, self.fairness.verdict)


def on_faces_counted(table: Table, counted: FacesCounted) -> Table:
    waiting = table.pages and isinstance(table.pages[-1], AllThrows)
    return table.showing(AllThrows(judge(counted.counts))) if waiting else table


@dataclass(frozen=True)
class DiceTest(Page):
    throws = Throws.IGNORED

    one_die: bool
    fairness: Fairness

    def face(self, table: Table) -> Face:
        start = "Throw the one die" if self.one_die else "Throw the dice"
        text = self.fairness.verdict if self.fairness.dice else f"{start} again and again. No game is scored."
        return _chart(self.fairness, text)

    def on_scene(self, table: Table, scene: Scene) -> tuple[Table, Page]:
        thrown = [die.value for die in scene.thrown if die.knocked_from is None]
        if not scene.sure or not thrown or (self.one_die and len(thrown) > 1):
            return table, self
        counts = [seen.count + thrown.count(seen.face) for seen in self.fairness.faces]
        return table.but(active_at=table.now).cue(Cue.THROW), replace(
            self, fairness=judge(counts, self.one_die)
        )


def fairness_menu() -> Menu:
    def test(one_die: bool) -> DiceTest:
        return DiceTest(one_die, judge([0] * len(FACES), one_die))

    def all_throws(table: Table) -> Table:
        return table.opening(AllThrows()).emit(CountFaces())

    items = [
        Item("All throws so far", all_throws, note="Every throw that the camera has read on this tray."),
        Item(
            "Test a set",
            opens(test(False)),
            note="Throw some dice for the purpose, and judge them as a whole.",
        ),
        Item("Test one die", opens(test(True)), note="A set can hide one bad die."),
    ]
    return Menu("Are the dice fair?", lambda _: items)
