import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

from tests import needs

needs.use_what_was_fetched()

# Tests run side by side, so more threads in each would only get in the way.
os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# At the usual 700, the garbage collector takes a fifth of the time of the tests that are pure Python.
gc.set_threshold(50_000)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of real photos, videos and records that is kept beside the project."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the real test data in ../shared is absent")
    return folder


@pytest.fixture(scope="session")
def reader():
    from vision.reader import Reader

    return Reader()


def pytest_collection_modifyitems(items):
    """The long stories in a browser go first, or one of them is still running when all else is done."""
    items.sort(key=lambda item: not (item.get_closest_marker("browser") and item.get_closest_marker("slow")))


def pytest_xdist_auto_num_workers():
    """One more than the cores, since a test in a browser spends half its time watching dice roll."""
    return (os.cpu_count() or 1) + 1


def pytest_unconfigure(config):
    """Last of all, after pytest's own count."""
    if (reporter := config.pluginmanager.get_plugin("terminalreporter")) and not hasattr(
        config, "workerinput"
    ):
        for line in needs.advice([str(report.longrepr[2]) for report in reporter.stats.get("skipped", ())]):
            reporter.write_line(line)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs all that the tests need, so a skip there is a fault. A known failure has been run."""
    report = yield
    skipped = report.skipped and not hasattr(report, "wasxfail")
    if os.environ.get("CI") and skipped and "../shared is absent" not in str(report.longrepr):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr}"
    return report
