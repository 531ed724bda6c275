"""``pytest --quick``: only the tests that need no process, browser or database server.

Tests sort themselves. One that uses a fixture below, however indirectly, is left out, and any other
is skipped at the moment that it starts a process. Mark one ``slow`` if it computes for seconds.
"""

import sys

import pytest

_PROCESS_FIXTURES = {"_shared_server", "start_server", "browser", "postgres"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Leave out processes and slow tests.")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: computes for seconds, so --quick leaves it out")
    if config.getoption("quick"):
        config.pluginmanager.register(_Quick())


class _StartsAProcess(SystemExit):
    """An exit, because asyncio would keep any other error in the task that raised it."""


class _Quick:
    def __init__(self):
        self._testing = False
        sys.addaudithook(self._audit)

    def pytest_collection_modifyitems(self, config, items):
        config.hook.pytest_deselected(items=[item for item in items if not _is_quick(item)])
        items[:] = filter(_is_quick, items)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self):
        self._testing = True
        try:
            return (yield)
        except _StartsAProcess:
            pytest.skip("starts a process")
        finally:
            self._testing = False

    pytest_runtest_setup = pytest_runtest_call

    def _audit(self, event, arguments):
        if self._testing and event == "subprocess.Popen":
            raise _StartsAProcess


def _is_quick(item):
    return _PROCESS_FIXTURES.isdisjoint(item.fixturenames) and not item.get_closest_marker("slow")
