"""``pytest --quick``: only the tests that need no process, browser or database server.

Tests sort themselves, by the fixtures that they use, however indirectly, and by the names in their
own bodies, their helpers and their fixtures. Mark one ``slow`` if it computes for seconds, or
starts a process in some other way.
"""

import inspect

_PROCESS_FIXTURES = {"_shared_server", "start_server", "browser", "postgres"}
_PROCESS_NAMES = {"subprocess", "create_subprocess_exec", "run_command", "need", "BotProcess"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Leave out processes and slow tests.")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: takes seconds, so --quick leaves it out")


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if not _is_quick(item)])
        items[:] = filter(_is_quick, items)


def _is_quick(item):
    fixtures = [chain[-1].func for chain in item._fixtureinfo.name2fixturedefs.values()]
    return (
        _PROCESS_FIXTURES.isdisjoint(item.fixturenames)
        and "postgres" not in item.name  # As a parameter, which asks for its fixture later.
        and all(_PROCESS_NAMES.isdisjoint(_names(f, set())) for f in (item.function, *fixtures))
        and not item.get_closest_marker("slow")
    )


def _names(function, found):
    """Collect the names that a function uses, and those of its module's functions that it calls."""
    for name in set(function.__code__.co_names) - found:
        found.add(name)
        helper = function.__globals__.get(name)
        if inspect.isfunction(helper) and helper.__module__ == function.__module__:
            _names(helper, found)
    return found
