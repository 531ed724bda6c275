"""Runs `spider-race` as a test has altered it. The first argument says how, in JSON.

Nothing here fails quietly: a name that no longer exists stops the process before it serves.
"""

import json
import pkgutil
import sys
import time


def set_constant(path, value):
    """Set it where it is defined, and in each module that has imported it by name."""
    usual, name = pkgutil.resolve_name(path), path.rpartition(".")[2]
    for module_name, module in list(sys.modules.items()):
        if (
            module_name.startswith("spider_")
            and name in vars(module)
            and vars(module)[name] is usual
        ):
            setattr(module, name, value)


def run(ahead, planted, constants):
    if ahead:
        real = time.time
        time.time = lambda: real() + ahead
    exec(planted, {})
    for path, value in constants.items():
        set_constant(path, value)
    pkgutil.resolve_name("spider_race.cli.main")(prog_name="spider-race")


if __name__ == "__main__":
    run(**json.loads(sys.argv.pop(1)))
