import zipfile
from datetime import UTC, datetime

from cryptography import x509
from cryptography.hazmat.primitives.hashes import SHA256

from firmware.cli import main
from firmware.store.certificate import load_certificate
from tests.firmware.store.history import fill


def test_it_is_made_once_for_any_clock_and_only_its_owner_can_read_it(tmp_path):
    made = load_certificate(tmp_path)
    assert load_certificate(tmp_path) == made and made.file.stat().st_mode & 0o077 == 0
    parsed = x509.load_pem_x509_certificate(made.file.read_bytes())
    assert parsed.not_valid_before_utc == datetime(1970, 1, 1, tzinfo=UTC)
    assert parsed.not_valid_after_utc.year == 9999
    assert parsed.fingerprint(SHA256())[:8] == made.fingerprint


def test_a_damaged_one_is_replaced(tmp_path):
    made = load_certificate(tmp_path)
    made.file.write_bytes(made.file.read_bytes()[50:])
    assert load_certificate(tmp_path).fingerprint != made.fingerprint


def test_the_key_is_in_no_backup_or_report_and_outlasts_a_restore(tmp_path):
    fill(data := tmp_path / "data", 2)
    assert main(["backup", str(tmp_path / "before.zip"), "--data", str(data)]) == 0
    made = load_certificate(data)
    for command, name in (("backup", "after"), ("report", "report"), ("restore", "before")):
        assert main([command, str(tmp_path / f"{name}.zip"), "--data", str(data)]) == 0
    files = [*tmp_path.rglob("*.zip")]
    assert load_certificate(data) == made and len(files) == 4
    for file in files:
        with zipfile.ZipFile(file) as archive:
            assert not any(b"PRIVATE KEY" in archive.read(name) for name in archive.namelist())
