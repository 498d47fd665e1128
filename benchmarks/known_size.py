"""Whether knowing the dice's size does harm: photos from above, scaled as in the tray, read both ways."""

import argparse
import statistics
from collections import Counter

import cv2

from benchmarks.labelled import add_sources, labelled
from vision.pictures import load_picture
from vision.reader import Reader
from vision.scene import Reading

_EDGE = 41  # pixels


def values(reading: Reading) -> list[int]:
    return sorted(die.value for die in reading.dice)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_sources(parser)
    reader, tallies = Reader(), {None: Counter[str](), _EDGE: Counter[str]()}
    for path, label in labelled(parser.parse_args().sources):
        if label["view"] != "top" or not label["dice"]:
            continue
        photo, wanted = load_picture(path), sorted(label["dice"])
        if values(whole := reader.read(photo)) != wanted:
            continue
        scale = _EDGE / statistics.median(die.size for die in whole.dice)
        photo = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        for size, tally in tallies.items():
            reading = reader.read(photo, size)
            exact = values(reading) == wanted
            tally.update(photos=1, exact=+exact, sure=+reading.sure, sure_but_wrong=+(reading.sure > exact))
            if not (exact and reading.sure):
                print(f"{path}, size {size}: {wanted} read as {values(reading)}. {reading.problem}")
    for size, tally in tallies.items():
        print("with the size:" if size else "without it:   ", dict(tally))


if __name__ == "__main__":
    main()
