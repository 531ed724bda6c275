"""A room's standings: its tournament's, or else its tally of wins."""

from spider_protocol.tournament import Standing
from spider_race.formats.outlook import ranked
from spider_race.rooms.room import Room

Cell = str | float | None

_STILL_IN = ("racing", "bye", "waiting")


def of(room: Room) -> tuple[Standing, ...]:
    if room.tournament:
        return room.tournament.view.standings
    lines = (
        Standing(id=seat.id, name=seat.name, place=0, points=room.wins[seat.id], seed=seed)
        for seed, seat in enumerate(room.seats, start=1)
    )
    return ranked(lines, lambda line: (-line.points,))


def sheet(room: Room) -> list[list[Cell]]:
    """Return the standings for a spreadsheet, headings first."""
    blank = Standing(id="", name="", place=0, points=0, seed=0)
    return [list(_row(room, blank)), *(list(_row(room, line).values()) for line in of(room))]


def _row(room: Room, s: Standing) -> dict[str, Cell]:
    row: dict[str, Cell] = {"place": s.place, "name": s.name, "points": s.points, "id": s.id}
    if not (tournament := room.tournament):
        return row
    if tournament.in_knockout and s.status in _STILL_IN:
        row["place"] = None  # They have none yet.
    if tournament.book.format.has_series:
        earned = s.rounds or (None,) * min(tournament.played, room.settings.rounds)
        row |= {f"round_{number}": points for number, points in enumerate(earned, start=1)}
        row |= {"adjustment": s.adjustment, "finishes": s.finishes, "runs": s.runs}
        row |= {"seconds": s.ms / 1000, "tiebreak": s.tiebreak}
    return row | {"status": s.status, "hints": s.hints}
