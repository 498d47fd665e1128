from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.settings import parse_settings, settings_template
from hardware.settings.editing import edited
from tests.hardware.test_settings import SAMPLE

NAME, FPS = ("table", "name"), ("camera", "fps")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('[table]\nname = "a # b"  # ours\n', '[table]\nname = "Snug"   # ours\n'),
        ("[Table]\nName: Table #3 ; ours\n", '[Table]\nname = "Snug"  # ours\n'),
        ("table.name = x\n", 'table.name = "Snug"\n'),
        (
            'table = { keep_clips = false, name = "x" } # ours\n',
            'table.keep_clips = false                   # ours\ntable.name = "Snug"\n',
        ),
        (
            "[table]\n# name = is a comment\n[camera]",
            '[table]\nname = "Snug"\n# name = is a comment\n[camera]\n',
        ),
        ("# Ours\nversion = 1", '# Ours\nversion = 1\n\n[table]\nname = "Snug"\n'),
    ],
)
def test_only_the_value_changes(before, after):
    assert edited(before, {NAME: "Snug"}) == after


def test_the_starter_files_own_line_is_used():
    before = settings_template()
    after = edited(before, {("records", "enabled"): False})
    changed = [new for old, new in zip(before.split("\n"), after.split("\n"), strict=True) if old != new]
    assert len(changed) == 1 and changed[0].startswith("enabled = false") and changed[0].index("#") == 32
    assert not parse_settings(after).records.enabled


@given(st.sampled_from([SAMPLE, settings_template(), ""]), st.text(max_size=40), st.integers(10, 56))
def test_any_text_is_read_back_and_nothing_else_changes(text, name, fps):
    before = parse_settings(text)
    after = edited(edited(text, {NAME: "first"}), {NAME: name, FPS: fps})
    assert parse_settings(after) == replace(
        before, table=replace(before.table, name=name), camera=replace(before.camera, fps=fps)
    )
    comments = [line.rpartition("  # ")[2] for line in text.split("\n") if "  # " in line]
    assert all(comment in after for comment in comments)
