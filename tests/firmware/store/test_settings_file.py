import pytest

from firmware.errors import UserError
from firmware.store.settings_file import load_settings
from hardware.settings import Settings

TEXT = '# Ours\r\n[table]\r\nname = "Café"\r\n'


def test_no_file_means_the_defaults(tmp_path):
    assert load_settings(tmp_path / "not yet made") == Settings()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_reads_what_notepad_saves(tmp_path, encoding):
    (tmp_path / "settings.toml").write_bytes(TEXT.encode(encoding))
    assert load_settings(tmp_path).table.name == "Café"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"[table]\r\n\r\nnmae = 'x'", r"settings.toml, line 3: .*did you mean name\?"),
        (b"\x89PNG\0\0", "settings.toml is not plain text"),
        (b"#\n" * 40_000, "the limit is 64 KiB"),
    ],
    ids=["mistyped", "binary", "huge"],
)
def test_errors_name_the_file(tmp_path, content, message):
    (tmp_path / "settings.toml").write_bytes(content)
    with pytest.raises(UserError, match=message):
        load_settings(tmp_path)
