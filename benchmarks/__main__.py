"""``python -m benchmarks``."""

import signal
from collections.abc import Sequence
from functools import partial
from typing import Any

import click

from benchmarks import Failed, machine, report
from benchmarks.driver.load import Window
from benchmarks.machine import Cores
from benchmarks.scenarios import BY_DEFAULT, SCENARIOS
from benchmarks.scenarios.plan import Plan
from benchmarks.scenarios.targets import TARGETS
from benchmarks.servers import node, profiler

_PLAN = Plan()
_POSITIVE = click.FloatRange(min=0, min_open=True)
_LIST = "\n".join(f"  {name:<12}{scenario.__doc__}" for name, scenario in SCENARIOS.items())

_option = partial(click.option, show_default=True)


@click.command(epilog=f"\b\nScenarios:\n{_LIST}")
@click.argument("scenarios", nargs=-1, type=click.Choice(list(SCENARIOS)), metavar="[SCENARIO]...")
@_option("--seconds", default=_PLAN.window.seconds, type=_POSITIVE, help="Measured in each run.")
@_option("--warm-up", default=_PLAN.window.warm_up, type=_POSITIVE, help="Seconds before those.")
@_option("--repeats", default=_PLAN.repeats, type=click.IntRange(min=1), help="Runs of each case.")
@_option("--churn-seconds", default=_PLAN.churn_seconds, type=_POSITIVE, help="The churn's length.")
@_option(
    "--target",
    "targets",
    multiple=True,
    default=_PLAN.targets,
    type=click.Choice(list(TARGETS)),
    help="A server to run where several are compared. May be repeated.",
)
@_option(
    "--store",
    "stores",
    multiple=True,
    default=_PLAN.stores,
    type=click.Choice(_PLAN.stores),
    help="A store for the isolation and today scenarios. May be repeated.",
)
@_option(
    "--load",
    "loads",
    multiple=True,
    help="Run only this load of the isolation scenario, such as award or 'GET /healthz'.",
)
@_option(
    "--scale",
    default=_PLAN.scale,
    type=_POSITIVE,
    help="Multiplies the numbers of players, spectators and past races.",
)
@_option(
    "--jitter",
    default=_PLAN.window.jitter,
    type=click.FloatRange(0, 1),
    help="How unevenly players move, as a share of their interval.",
)
@_option("--pin/--no-pin", default=True, help="Keep the driver and the servers on separate cores.")
@_option("--profile", is_flag=True, help="Record Python servers under load with py-spy.")
def main(
    scenarios: Sequence[str], seconds: float, warm_up: float, jitter: float, pin: bool, **more: Any
) -> None:
    """Measure Spider Race under load, and print the results as Markdown.

    A missed target is reported. A refused or unanswered move fails the run.
    """
    plan = Plan(
        window=Window(seconds=seconds, warm_up=warm_up, jitter=jitter),
        cores=Cores.split() if pin else Cores(),
        say=partial(click.echo, err=True),
        **more,
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the servers are stopped.
    machine.allow_many_sockets()
    try:
        with machine.pinned(plan.cores.driver):
            _run(scenarios or BY_DEFAULT, plan)
    except Failed as failure:
        lines = [str(failure), *getattr(failure, "__notes__", ())]
        raise click.ClickException("\n".join(lines)) from None


def _run(names: Sequence[str], plan: Plan) -> None:
    if plan.profile:
        profiler.find()
    _print("## Conditions", report.table(["", ""], _conditions(names, plan).items()))
    for name in names:
        plan.say(name)
        section = SCENARIOS[name](plan)
        _print(f"## {section.title}", *section.paragraphs)
        if section.goals:
            _print(report.verdicts(section.goals))


def _conditions(names: Sequence[str], plan: Plan) -> dict[str, str]:
    conditions = machine.describe()
    if "colyseus" in plan.targets and {"main", "spectators"}.intersection(names):
        conditions["Colyseus"] = node.version()
    window = plan.window
    conditions["Cores"] = str(plan.cores)
    conditions["Each run"] = (
        f"{window.seconds:g} s after {window.warm_up:g} s of warm-up; jitter {window.jitter:g}"
    )
    conditions["Figures"] = f"median (least-most) of {plan.repeats}"
    if plan.scale != 1:
        conditions["Scale"] = f"{plan.scale:g}, but the targets were set for 1"
    if plan.profile:
        conditions["Profiler"] = "attached, which adds to cost and latency"
    return conditions


def _print(*paragraphs: str) -> None:
    for paragraph in paragraphs:
        click.echo(paragraph + "\n")


if __name__ == "__main__":
    main()
