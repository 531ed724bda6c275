"""The checks that other tests lean on can themselves fail."""

import subprocess
import sys

import pytest

from tests.support.needs import ROOT
from tests.support.server import environment


@pytest.mark.parametrize(("ci", "status", "word"), [("", 0, "1 skipped"), ("1", 1, "1 failed")])
def test_a_missing_program_skips_except_under_ci(tmp_path, ci, status, word):
    test = "from tests.support.needs import need\ndef test(): need('no-such-program')\n"
    (tmp_path / "test_it.py").write_text(test)
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-ra", "-p", "tests.conftest"],
        cwd=tmp_path,
        env=environment({"CI": ci, "PYTHONPATH": str(ROOT)}),
        capture_output=True,
        text=True,
    )
    assert run.returncode == status, run.stdout
    assert word in run.stdout
    assert "needs no-such-program on PATH" in run.stdout
