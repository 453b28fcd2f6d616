import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def launch(tmp_path_factory):
    """Starts `savecards app`, and gives the process and its address."""
    processes = []

    def launched(*arguments):
        environment = os.environ | {"SAVECARDS_CACHE_DIR": str(tmp_path_factory.getbasetemp() / "cache")}
        command = [sys.executable, "-m", "savecards", "app", "--no-open", *map(str, arguments)]
        processes.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment))
        return processes[-1], processes[-1].stdout.readline().split()[-1]

    yield launched
    for process in processes:
        process.kill()
        process.communicate()


@pytest.fixture(scope="module")
def address(launch):
    return launch("--port", 0)[1]


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, channel=None if program else "chrome")


@pytest.fixture
def tab(browser):
    """A new tab with empty storage. It may raise no error, and load nothing from elsewhere."""
    context = browser.new_context(viewport={"width": 1400, "height": 850}, locale="en-US")
    page = context.new_page()
    faults = []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
    page.on(
        "request", lambda sent: sent.url.startswith(("http://127.0.0.1:", "data:", "blob:")) or faults.append(sent.url)
    )
    yield page
    context.close()
    assert faults == []


@pytest.fixture
def page(tab, address):
    tab.goto(address)
    expect(tab.locator("#page")).to_be_visible()
    return tab
