"""The game in docs/first-game.md, played at the real table. Run this module to remake its pictures."""

from tests.firmware.screens.gallery import DOCS, save_small, sheet_of
from tests.firmware.table.pub import END_TURN, HOLD, PASS, Pub


def strips():
    """Each is the display at three moments."""
    pub, shown = Pub(), []

    def look():
        shown.append(pub.view.display)

    pub.throw(2, 4, 5)
    look()
    pub.clear()
    pub.press(PASS)
    look()
    pub.press(PASS)
    look()

    pub.press(PASS)
    look()
    pub.throw(1, 2, 3, 4, 4, 5)
    pub.to_rail(1)
    look()
    pub.clear_felt()
    pub.throw(2, 3, 5, 5, 5)
    look()

    pub.press(END_TURN)
    look()
    pub.clear()
    pub.throw(1, 2, 2, 3, 4, 6)
    pub.to_rail(1)
    pub.clear_felt()
    pub.throw(2, 3, 4, 6, 6)
    look()
    pub.menu()
    pub.press(HOLD, HOLD)
    look()
    return {f"first-game-{number}.png": sheet_of(shown[3 * number - 3 : 3 * number]) for number in (1, 2, 3)}


if __name__ == "__main__":
    for name, strip in strips().items():
        save_small(strip, DOCS / name)
