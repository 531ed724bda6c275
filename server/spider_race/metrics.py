"""What ``/metrics`` reports."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.001, 0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)

SOCKETS = Gauge("spider_race_sockets", "Open client sockets")
ROOMS = Gauge("spider_race_rooms", "Rooms in memory")
BOTS = Gauge("spider_race_bots", "Bots that the server is playing")
TASKS = Gauge("spider_race_tasks", "asyncio tasks")
ACTIONS = Counter("spider_race_actions", "Moves, deals and undos that were stored")
REFUSALS = Counter("spider_race_refusals", "Messages and requests that were refused", ["code"])
STALLED = Counter("spider_race_stalled_sockets", "Sockets dropped for not reading")
FAILED_COMMITS = Counter("spider_race_failed_commits", "Group commits that failed")
COMMIT_TIME = Histogram("spider_race_commit_seconds", "Time of a group commit", buckets=_SECONDS)
LOOP_LAG = Histogram("spider_race_loop_lag_seconds", "Lateness of a timer", buckets=_SECONDS)
