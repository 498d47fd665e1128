import doctest
import re
from pathlib import Path

import cv2
import pytest

from firmware.store.games import GameStore
from firmware.store.model import Played, Source, StoredMove
from hardware.camera import VideoFile
from tests.end_to_end.program import video_of

PROJECT = Path(__file__).parents[1]
PAGES = sorted([PROJECT / "README.md", *PROJECT.glob("docs/*.md"), *PROJECT.glob("hardware/kit/*.md")])


def links(page):
    for target in re.findall(r"\]\(([^):]+)\)", page.read_text(encoding="utf-8")):
        file, _, anchor = target.partition("#")
        yield (page.parent / file).resolve() if file else page, anchor


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(PROJECT)))
def test_every_link_leads_somewhere(page):
    assert not [
        (file, anchor)
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]


def test_every_page_and_picture_is_linked_to():
    linked = {file for page in PAGES for file, _ in links(page)}
    assert not {*PAGES, *PROJECT.glob("docs/images/*")} - linked - {PROJECT / "README.md"}


@pytest.mark.slow
def test_the_examples_of_the_api_print_what_they_say(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with VideoFile(video_of(Path("throw.avi"), [2, 3, 6])) as video:
        *_, last = video
    cv2.imwrite("throw.jpg", last.picture)
    with GameStore(Path("data")) as store:
        store.save(
            "game", Played("frozen", ("Ann", "Bob"), {}, (StoredMove("roll 1 3 4 4 6", Source.CAMERA),))
        )
    failed, tried = doctest.testfile(str(PROJECT / "docs/api.md"), module_relative=False, encoding="utf-8")
    assert tried and not failed
