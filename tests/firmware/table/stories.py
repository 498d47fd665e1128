"""The first two throws of each game that is thrown in the tray."""

# A first throw, the dice that then stay in the tray, the next throw, and the moves between the two.
STORIES = {
    "share-the-wealth": ((1, 2, 3, 3, 6), (1,), (2, 3, 4, 5), ["keep 1"]),
    "plus-minus": ((1, 2, 3, 5, 6), (5, 6), (2, 3, 4), []),
    "cargo": ((1, 2, 3, 5, 6), (5, 6), (1, 2, 3), []),
    "frozen": ((1, 2, 3, 4, 5), (2, 5), (1, 3, 4), []),
    "frozen-tag": ((1, 2, 3, 4, 5), (2, 5), (3, 3, 4), []),
    "first-one-out": ((2, 2, 3, 4, 5), (), (2, 3, 3, 4, 5), []),
    "farkle": ((1, 2, 3, 3, 4, 6), (1,), (2, 3, 4, 4, 5), ["keep 1"]),
    "thirteen-boxes": ((1, 2, 3, 5, 5), (5, 5), (2, 3, 4), ["keep 5 5"]),
    "shut-the-box": ((3, 4), (), (2, 6), ["shut 7"]),
    "mexico": ((3, 4), (), (2, 5), ["keep"]),
    "bar-dice": ((1, 2, 3, 4, 5), (1,), (2, 3, 6, 6), ["keep 1"]),
    "schocken": ((1, 3, 5), (1,), (2, 4), ["keep 1"]),
    "421": ((2, 3, 5), (), (1, 3, 6), []),
    "crunch-time-qb": (
        (1, 2, 3, 3, 3, 4, 4, 5, 5, 5),
        (1, 2),
        (2, 3, 3, 4, 4, 5, 5, 6),
        ["short 1 2", "keep"],
    ),
}


def roll(dice):
    return "roll " + " ".join(map(str, sorted(dice)))
