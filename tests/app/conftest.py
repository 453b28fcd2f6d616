import shutil
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUMS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
FIREFOXES = ("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox")
WITHOUT_A_PDF_VIEWER = 'Object.defineProperty(navigator, "pdfViewerEnabled", {value: false, configurable: true})'
expect.set_options(timeout=30_000)


class Server:
    """`savecards app`, on the test's folder of parties."""

    def __init__(self):
        self.port, self.process = 0, None

    def start(self, *arguments):
        command = [sys.executable, "-m", "savecards", "app", "--no-open", "--port", self.port, *arguments]
        self.process = subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True)
        self.link = self.process.stdout.readline().split()[-1]
        self.port = urlsplit(self.link).port
        self.address = f"http://127.0.0.1:{self.port}/"
        return self.link

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.communicate()
        self.process = None


@pytest.fixture
def server():
    yield (one := Server())
    one.kill()


def _program(names):
    return next(filter(None, map(shutil.which, names)), None)


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def browser(playwright):
    program = _program(CHROMIUMS)
    return playwright.chromium.launch(executable_path=program, channel=None if program else "chrome")


@pytest.fixture
def firefox(playwright, tmp_path, monkeypatch):
    """The system's own, driven through WebDriver BiDi."""
    monkeypatch.setenv("HOME", str(tmp_path))
    browser = playwright.firefox.launch(channel="moz-firefox", executable_path=_program(FIREFOXES))
    page = browser.new_page()
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    yield page
    browser.close()
    assert faults == []


@pytest.fixture
def tab(browser):
    """A new tab with empty storage. It may raise no error, and load nothing from elsewhere."""
    context = browser.new_context(viewport={"width": 1280, "height": 800}, locale="en-US")
    context.add_init_script(WITHOUT_A_PDF_VIEWER)
    faults = []
    context.on("weberror", lambda raised: faults.append(raised.error))
    context.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
    context.on(
        "request", lambda sent: sent.url.startswith(("http://127.0.0.1:", "data:", "blob:")) or faults.append(sent.url)
    )
    yield context.new_page()
    context.close()
    assert faults == []


@pytest.fixture
def page(tab, server):
    tab.goto(server.start())
    expect(tab.locator("#page")).to_be_visible()
    return tab
