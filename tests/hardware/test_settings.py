import json
import re
import tomllib
from dataclasses import asdict
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.settings import Settings, SettingsError, parse_settings, settings_template
from tests.hardware.markdown import table_rows

SAMPLE = (Path(__file__).parent / "samples/settings-v1.toml").read_text(encoding="utf-8")


def test_a_version_1_file_opens():
    settings = parse_settings(SAMPLE)
    assert settings.table.name == "Café corner"
    assert (settings.camera.mains_hz, settings.camera.upside_down) == (60, True)
    assert (settings.display.driver, settings.display.speed_mhz) == ("st7789", 16)
    assert (settings.pins.pass_, settings.pins.piezo, settings.pins.hold) == (19, 20, 5)
    assert (settings.scoreboard.port, settings.records.night_ends) == (8090, 4)
    assert settings.mqtt.password == "007 #Bond"
    assert settings.needs_sidecar
    assert "Bond" not in repr(settings)


def test_the_starter_file_is_toml_and_states_the_defaults():
    uncommented = re.sub(r"(?m)^# (\w+ = )", r"\1", settings_template())
    assert tomllib.loads(uncommented)["pins"]["pass"] == 6
    assert parse_settings(uncommented) == parse_settings(settings_template()) == Settings()
    assert Settings().records.enabled and not Settings().scoreboard.enabled


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("\n", "\r\n"),
        ("\n", "\r"),
        (" = ", "\t=\t"),
        (" = ", ": "),
        (" = ", "\u00a0=\u00a0"),
        ("# A tray", "\ufeff# A tray"),
        ("[display]", "  [ Display ]  # ours"),
        ("speed_mhz = 16", "Speed-MHz = 16 MHz"),
        ("upside_down = true", "Upside down = Yes"),
        ("true", "TRUE"),
        ('"st7789"', "ST7789 # no quotes"),
        ('"Café corner"', "“Café corner”"),
        ('"Café corner"', "Café corner"),
        ("pass = 19", "pass = GPIO19"),
        ("night_ends = 4", "night_ends = 04"),
        ("8090", '"8090"'),
        ("version = 1", ""),
        ("version = 1", "```toml"),
    ],
)
def test_reads_as_people_type(clean, typed):
    assert clean in SAMPLE
    assert parse_settings(SAMPLE.replace(clean, typed)) == parse_settings(SAMPLE)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Table #3", "Table #3"),
        ("Table # 3", "Table # 3"),
        ("Table #B  # by the door", "Table #B"),
        ("Snug # by the door", "Snug"),
        ("Snug ; by the door", "Snug"),
        ('"Snug" #3', "Snug"),
    ],
)
def test_a_number_sign_in_a_name_is_no_comment(typed, name):
    assert parse_settings(f"[table]\nname = {typed}").table.name == name


def test_dotted_keys_and_inline_tables():
    settings = parse_settings("pins.hold = 21\ncamera = { fps = 15, source = 0 }")
    assert (settings.pins.hold, settings.camera.fps, settings.camera.source) == (21, 15, "0")


def test_two_pins_can_be_swapped():
    assert parse_settings("[pins]\nhold = 6\npass = 5").pins.hold == 6


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[display]\n\ndrivr = 'st7789'", "line 3: there is no setting drivr; did you mean driver?"),
        ("[dispaly]", "line 1: there is no section [dispaly]; did you mean [display]?"),
        ("[camera]\ndriver = 'st7789'", "line 2: driver belongs under [display]"),
        ("peizo = 4", "line 1: there is no setting peizo; did you mean piezo, under [pins]?"),
        ("[pins]\nhold = 6", "line 2: hold is on GPIO 6, which pass (by default) uses"),
        ("[pins]\npiezo = 4\nhold = 4", "line 3: hold is on GPIO 4, which piezo (line 2) uses"),
        ("[pins]\nlight = 9", "line 2: light is on GPIO 9, which the SPI bus (MISO) uses"),
        ("[pins]\nhold = 29", "line 2: hold must be a whole number from 2 to 27, not 29"),
        ("[pins]\nhold = true", "line 2: hold must be a whole number"),
        ("[pins]\nhold = 4\nHOLD = 4", "line 3: hold is already set on line 2"),
        ("[display]\ndriver = 'oled'", "line 2: driver must be one of ili9341, st7789, not 'oled'"),
        ("[display]\ninvert = maybe", "line 2: invert must be true or false, not 'maybe'"),
        ("[table]\nname =", "line 2: name has no value"),
        ('[table]\nname = "Snug', "line 2: the value of name must end with its closing quote"),
        ("[mqtt]\npassword = 123#4", "line 2: put the password in quotes"),
        ("hello", "line 1: expected a [section] or `name = value`"),
        ("[future]\n", "line 1: there is no section [future]"),
        ("version = 2\n[future]", "line 1: these settings are version 2 and this dicetray reads 1"),
        ("x" * 2000, "line 1: is longer than 1000 characters"),
    ],
)
def test_errors_give_the_line_and_the_cause(text, message):
    with pytest.raises(SettingsError) as error:
        parse_settings(text)
    assert str(error.value).startswith(message)


@given(st.integers(0, len(SAMPLE)), st.integers(0, 12), st.text("[]{}=.,#'\"\n\\ a1é", max_size=8))
def test_a_damaged_file_is_read_or_refused_in_one_line(at, length, junk):
    try:
        assert isinstance(parse_settings(SAMPLE[:at] + junk + SAMPLE[at + length :]), Settings)
    except SettingsError as error:
        assert re.fullmatch(r"line \d+: .+", str(error))


def test_the_docs_list_every_setting_with_its_default():
    rows = table_rows(Path(__file__).parents[2] / "docs/settings.md", "section")
    listed = {
        (section.strip("`[]"), name.strip("`")): json.loads(default.strip("`"))
        for section, name, default, _ in rows
    }
    sections = {name: values for name, values in asdict(Settings()).items() if name != "pins"}
    assert listed == {
        (section, name): value for section in sections for name, value in sections[section].items()
    }
