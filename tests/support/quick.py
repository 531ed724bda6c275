"""``pytest --quick``: only the tests that need no process, browser or database server.

Tests sort themselves, by the fixtures that they use, however indirectly, and by the names in their
own body. Mark one ``slow`` if it computes for seconds, or starts a process in some other way.
"""

_PROCESS_FIXTURES = {"_shared_server", "start_server", "browser", "postgres", "thinker"}
_PROCESS_NAMES = {"subprocess", "create_subprocess_exec", "run_command", "need"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Leave out processes and slow tests.")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: takes seconds, so --quick leaves it out")


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if not _is_quick(item)])
        items[:] = filter(_is_quick, items)


def _is_quick(item):
    return (
        _PROCESS_FIXTURES.isdisjoint(item.fixturenames)
        and _PROCESS_NAMES.isdisjoint(item.function.__code__.co_names)
        and not item.get_closest_marker("slow")
    )
