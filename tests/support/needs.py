"""Programs that some tests need. Without one the test skips, which under CI is a failure."""

import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def need(*names):
    """Return the path of the first of these programs that is on PATH."""
    for name in names:
        if path := shutil.which(name):
            return path
    pytest.skip(f"needs {names[0]} on PATH")


def need_chromium():
    return need("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def need_postgres():
    """Return the folder of PostgreSQL's server programs, which Debian keeps off PATH."""
    packaged = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    return Path(need("initdb", *map(str, packaged))).resolve().parent


def need_node_module(path):
    """Return a path inside the web client's node_modules."""
    found = ROOT / "client_web" / "node_modules" / path
    if not found.exists():
        pytest.skip(f"needs {path}: run npm ci in client_web")
    return found
