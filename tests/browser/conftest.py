"""The built site, served from a sub-path, and a real Chromium to open it in."""

import functools
import http.server
import os
import shutil
import subprocess
import sys
import threading

import pytest
from playwright.sync_api import sync_playwright

from checker.page import ROOT

SUB_PATH = "guide"


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


@pytest.fixture(scope="session")
def browser():
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Chromium is not on PATH. Install it, or set CHROMIUM to its path.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def site_folder(browser, tmp_path_factory):
    return tmp_path_factory.mktemp("www") / SUB_PATH


@pytest.fixture(scope="session")
def site(site_folder):
    """The site's address, with a closing slash."""
    handler = functools.partial(QuietHandler, directory=site_folder.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        address = f"http://127.0.0.1:{server.server_port}/{SUB_PATH}/"
        build = [sys.executable, "-m", "mkdocs", "build", "--quiet", "--site-dir", site_folder]
        subprocess.run(build, cwd=ROOT, env=os.environ | {"SITE_URL": address}, check=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield address
        server.shutdown()
