"""The web client's own unit tests, so that one command runs everything."""

import subprocess

from tests.support.needs import ROOT, need, need_node_module


def test_the_typescript_unit_tests_pass():
    need_node_module("tsx")
    run = subprocess.run(
        [need("npm"), "test"], cwd=ROOT / "client_web", capture_output=True, text=True
    )
    assert run.returncode == 0, run.stdout + run.stderr
