"""Each scenario runs its cases in turn, several times over, and reports them."""

from collections.abc import Callable

from benchmarks.scenarios import churn, cluster, daily, history, isolation, play, solver, today
from benchmarks.scenarios.plan import Plan, Section

SCENARIOS: dict[str, Callable[[Plan], Section]] = {
    "main": play.main,
    "spectators": play.spectators,
    "growth": play.growth,
    "big-rooms": play.big_rooms,
    "live-board": play.live_board,
    "isolation": isolation.isolation,
    "daily": daily.daily,
    "today": today.today,
    "history": history.history,
    "cluster": cluster.cluster,
    "solver": solver.solver,
    "churn": churn.churn,
}

BY_DEFAULT = tuple(name for name in SCENARIOS if name != "churn")
"""The churn alone takes as long as all the others."""
