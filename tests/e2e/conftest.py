import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from selenium import webdriver

from tests.browsers import DIST, StaticServer, launch_chromium

expect.set_options(timeout=30_000)


def _built(name):
    if not (DIST / name).exists():
        pytest.fail(f"dist/{name} is missing: run the tests with ./build.sh test")
    return DIST / name


@pytest.fixture(scope="session")
def module_zip():
    return _built("take-ten.zip")


@pytest.fixture(scope="session")
def site_dir():
    return _built("site")


@pytest.fixture(scope="session")
def single_file():
    return _built("take-ten.html")


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    """Without WebAssembly's optimiser, whose work a tab does not live long enough to repay."""
    return launch_chromium(playwright, "--js-flags=--liftoff-only")


@pytest.fixture
def page(browser):
    """A page with storage and a cache of its own."""
    with browser.new_context() as context:
        yield context.new_page()


@pytest.fixture(scope="session")
def firefox():
    """A Selenium driver, since Playwright drives only its own build of Firefox."""
    binary = shutil.which("firefox-esr") or shutil.which("firefox")
    if not binary:
        pytest.skip("Firefox is not on PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = binary
    options.add_argument("--headless")
    service = webdriver.FirefoxService(executable_path=shutil.which("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        driver.set_script_timeout(120)
        yield driver


@pytest.fixture
def serve():
    """Serve folders on loopback until the test ends: `serve(folder, prefix="/").url`."""
    servers = []

    def start(folder, prefix="/"):
        servers.append(StaticServer(folder, prefix))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()
