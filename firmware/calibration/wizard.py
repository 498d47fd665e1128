"""The steps of calibration, as the person at the tray goes through them."""

from collections.abc import Generator
from dataclasses import dataclass, replace
from typing import Protocol

from firmware.calibration.exposure import burnt_out, ever_dimmer, to_stored
from firmware.table.effects import Calibrate
from firmware.table.events import CalibrationShown
from firmware.table.view import TextScreen, TrayScreen
from hardware.camera import Box, Camera, Exposure, Focus, Frame, Picture
from hardware.settings import CameraSettings
from vision.calibration import Calibration, CalibrationError, Survey
from vision.scene import Die, Reading

_SETTLE_SECONDS = 0.6  # new controls take effect some frames later, and a hand has to leave
_FIRST_SETTLE_SECONDS = 1.5  # for automatic exposure
_LONGEST_SCAN = 6.0  # seconds; autofocus takes about two
_LOOKING = CalibrationShown(TextScreen("Calibrating", "Looking. Keep your hands clear."))


class DiceReader(Protocol):
    def read(self, picture: Picture, die_size: float | None = None, /) -> Reading: ...


@dataclass(frozen=True)
class Input:
    """A frame, with the button that was pressed since the last one."""

    frame: Frame
    answer: Calibrate | None = None


# A step is sent an Input for each frame, and yields what to show, if that has changed.
Shown = CalibrationShown | None


class Wizard:
    def __init__(self, camera: Camera, reader: DiceReader, settings: CameraSettings) -> None:
        self._camera = camera
        self._reader = reader
        self._settings = settings

    def steps(self) -> Generator[Shown, Input, Calibration]:
        """Ends with the calibration that the person accepted."""
        text = "Empty the tray. Throw five dice, well apart, then press Next."
        while True:
            self._camera.lock(None)
            yield from _ask(CalibrationShown(TextScreen("Calibrate: 1 of 3", text), "Next"))
            picture, dice, exposure = yield from self._expose()
            try:
                survey = Survey(picture, dice)
            except CalibrationError as error:
                text = f"{error} Then press Next."
                continue
            calibration, dice = yield from self._find_rail(survey, dice)
            review = _review(calibration, dice, picture.shape[1], self._lock_in_words(exposure))
            if (yield from _ask(CalibrationShown(review, "Save", "Again"))) is Calibrate.CONFIRM:
                return replace(calibration, exposure=exposure)
            text = "Take the die off the rail. Throw five dice on the felt, then press Next."

    def _expose(self) -> Generator[Shown, Input, tuple[Picture, tuple[Die, ...], dict[str, float]]]:
        picture = yield from _settled(_FIRST_SETTLE_SECONDS)
        automatic = self._camera.exposure()
        if automatic is None:
            return picture, self._dice(picture), {}
        dice = self._dice(picture)
        for exposure in ever_dimmer(replace(automatic, dioptres=None), self._settings):
            self._camera.lock(exposure)
            picture = yield from _settled(_SETTLE_SECONDS)
            dice = dice or self._dice(picture)
            if dice and not burnt_out(picture, dice):
                break
        if dice and self._camera.focus() is not Focus.FIXED:
            exposure = yield from self._focus([_box(die, picture) for die in dice], exposure)
            picture = yield from _settled(_SETTLE_SECONDS)
        return picture, self._dice(picture), to_stored(exposure)

    def _focus(self, boxes: list[Box], exposure: Exposure) -> Generator[Shown, Input, Exposure]:
        """Locks the lens only where autofocus says that the dice are sharp."""
        self._camera.focus_on(boxes)
        yield from _settled(_SETTLE_SECONDS)  # until then the frames tell of the scan before
        first = frame = (yield None).frame
        while self._camera.focus() is Focus.SCANNING and frame.time - first.time < _LONGEST_SCAN:
            frame = (yield None).frame
        if self._camera.focus() is Focus.FOCUSED and (taken := self._camera.exposure()):
            self._camera.lock(exposure := replace(exposure, dioptres=taken.dioptres))
        return exposure

    def _find_rail(
        self, survey: Survey, dice: tuple[Die, ...]
    ) -> Generator[Shown, Input, tuple[Calibration, tuple[Die, ...]]]:
        text = "Put one die on the middle of the rail, then press Next."
        while survey.found_felt:
            question = CalibrationShown(TextScreen("Calibrate: 2 of 3", text), "Next", "No rail")
            if (yield from _ask(question)) is Calibrate.SKIP:
                break
            dice = self._dice((yield from _settled(_SETTLE_SECONDS)), survey.die_size)
            try:
                return survey.with_rail(dice), dice
            except CalibrationError as error:
                text = f"{error} Then press Next."
        return survey.without_rail(), dice

    def _lock_in_words(self, exposure: dict[str, float]) -> str:
        if self._camera.focus() is not Focus.FIXED:
            return " Could not focus: press Again."
        return " Camera locked." if exposure else ""

    def _dice(self, picture: Picture, die_size: float | None = None) -> tuple[Die, ...]:
        """Doubtful ones too: only their places and sizes matter here."""
        return self._reader.read(picture, die_size).dice


def _box(die: Die, picture: Picture) -> Box:
    height, width = picture.shape[:2]
    left, top = max(0.0, die.x - die.size), max(0.0, die.y - die.size)
    return left / width, top / height, 2 * die.size / width, 2 * die.size / height


def _ask(question: CalibrationShown) -> Generator[Shown, Input, Calibrate]:
    answers = {Calibrate.CONFIRM, Calibrate.SKIP} if question.skip else {Calibrate.CONFIRM}
    answer = (yield question).answer
    while answer is None or answer not in answers:
        answer = (yield None).answer
    return answer


def _settled(seconds: float) -> Generator[Shown, Input, Picture]:
    first = frame = (yield _LOOKING).frame
    while frame.time - first.time < seconds:
        frame = (yield None).frame
    return frame.picture


def _review(calibration: Calibration, dice: tuple[Die, ...], width: int, lock: str) -> TrayScreen:
    layout = calibration.layout
    found = "Felt and rail" if layout.rail else "Felt, no rail" if layout.felt else "No edge to the felt"
    text = f"{found}. Dice {(layout.die_size or 0) * width:.0f} pixels.{lock}"
    shown = tuple(replace(die, x=die.x / width, y=die.y / width, size=die.size / width) for die in dice)
    return TrayScreen("Calibrate: 3 of 3", text, layout, shown, calibration.aspect)
