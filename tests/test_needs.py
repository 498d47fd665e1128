from pathlib import Path

from tests import needs


def test_a_run_ends_with_the_one_command_that_supplies_all_that_it_skipped():
    reasons = [
        f"Skipped: {needs.REASON}{packages}" for packages in ("mosquitto", "dbus chromium", "mosquitto")
    ]
    (line,) = needs.advice(reasons)
    assert line.startswith("3 skipped") and line.endswith("sudo apt install chromium dbus mosquitto")
    assert list(needs.advice([])) == []


def test_ci_installs_all_that_is_needed():
    installed = (Path(__file__).parents[1] / ".ci/run").read_text().split()
    assert {package for need in needs.NEEDS.values() for package in need.packages.split()} <= set(installed)
