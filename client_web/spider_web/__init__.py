"""The web client, bundled from ``client_web/src`` when the package is built."""

from pathlib import Path

STATIC = Path(__file__).parent / "static"
