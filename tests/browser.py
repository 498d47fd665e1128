"""Chromium for the tests, and the check that a page is accessible."""

import contextlib
import shutil

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

from tests.needs import need

# Each new window would draw its address bar's pop-ups in a process of their own: more work than our page.
_UNSEEN = (
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    "PreloadTopChromeWebUI",
    "SpareRendererForSitePerProcess",
)
# Chromium takes only the last such list, so this repeats what Playwright turns off.
_PLAYWRIGHTS = (
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    "SuppressFullscreenFromUnfocusedView",
    "ThirdPartyStoragePartitioning",
)


@contextlib.contextmanager
def chromium(*options: str):
    need("chromium")
    args = ["--no-proxy-server", f"--disable-features={','.join(_UNSEEN + _PLAYWRIGHTS)}", *options]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=args)
        yield browser
        browser.close()


def check_accessible(page, name: str = "") -> None:
    """Axe finds no fault, and nothing needs scrolling sideways."""
    axe = Axe("") if page.evaluate("'axe' in window") else Axe()  # its script is half a megabyte
    results = axe.run(page)
    assert results.violations_count == 0, f"{name}: {results.generate_report()}"
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
