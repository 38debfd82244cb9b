"""Build the site, serve it from a sub-path, and find a Chromium to open it in."""

import contextlib
import functools
import http.server
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]
SUB_PATH = "guide"
NO_CHROMIUM = "Chromium is not on PATH. Install it, or set CHROMIUM to its path."


def find_chromium():
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextlib.contextmanager
def launch(path):
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path) as it:
        yield it


class _QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass

    def handle(self):
        with contextlib.suppress(ConnectionError):  # a page may close in mid-download
            super().handle()


@contextlib.contextmanager
def serve(folder):
    """Build the site into `folder`, and give its address, with a closing slash."""
    handler = functools.partial(_QuietHandler, directory=folder.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        address = f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        build = [sys.executable, "-m", "mkdocs", "build", "--quiet", "--site-dir", folder]
        subprocess.run(build, cwd=ROOT, env=os.environ | {"SITE_URL": address}, check=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield address
        server.shutdown()


def pages():
    """Each page's path in the site. Tests are listed before the site is built."""
    docs = ROOT / "docs"
    sources = [*docs.rglob("*.md"), *docs.glob("notebooks/*.py")]
    paths = (f"{source.relative_to(docs).with_suffix('').as_posix()}/" for source in sources)
    return sorted(path.removesuffix("index/") for path in paths if not path.startswith("_"))
