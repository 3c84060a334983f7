"""A server of the package's own command, and a headless Chromium that fails on any error in its console."""

import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def address():
    command = [sys.executable, "-m", "grundy", "serve", "--port", "0", "--timeout", "600"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield server.stdout.readline().strip()
        server.terminate()


@pytest.fixture(scope="package")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if path is None:
        pytest.skip("THE PAGE WAS NOT TESTED: there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser, address):
    complaints = []
    context = browser.new_context(base_url=address, permissions=["clipboard-read", "clipboard-write"])
    context.add_init_script("Math.random = () => 0.5")
    context.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    context.on("weberror", lambda error: complaints.append(str(error.error)))
    context.on("request", lambda request: request.url.startswith(address) or complaints.append(request.url))
    yield context.new_page()
    context.close()
    assert complaints == []
