"""Open a report in headless Chromium with no network. As a script: photograph one for the README."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def chromium() -> str | None:
    return shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")


@contextmanager
def opened(report: Path) -> Iterator[tuple[Page, list[str]]]:
    """Yield the page, and a list of every error, dialog and request that it causes."""
    problems: list[str] = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(), args=FLAGS)
        page = browser.new_page(offline=True, viewport={"width": 1060, "height": 1045})
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("dialog", lambda dialog: problems.append(dialog.message))
        page.on("request", lambda request: None if request.is_navigation_request() else problems.append(request.url))
        page.goto(report.resolve().as_uri())
        yield page, problems
        browser.close()


if __name__ == "__main__":
    with opened(Path(sys.argv[1])) as (report_page, _):
        report_page.screenshot(path=sys.argv[2])
