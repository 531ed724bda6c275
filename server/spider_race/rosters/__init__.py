"""Reading a list of entrants from a file, as people really save one."""

from spider_protocol.errors import Code, Refused
from spider_protocol.limits import MAX_NAME, MAX_PLAYERS
from spider_race.rosters.columns import named_rows
from spider_race.rosters.rows import bad_line, read_lines
from spider_race.text import likeness

__all__ = ["read_roster"]


def read_roster(data: bytes) -> list[str]:
    """Return the names in order, or refuse with the line and the cause."""
    names: list[str] = []
    line_of: dict[str, int] = {}
    for line, name in named_rows(read_lines(data)):
        if not name:
            raise bad_line(line, "the name is missing. Fill it in or delete the row.")
        if len(name) > MAX_NAME:
            raise bad_line(line, f"“{name[:20]}…” is longer than {MAX_NAME} characters.")
        if (first := line_of.setdefault(likeness(name), line)) != line:
            raise bad_line(line, f"“{name}” is also on line {first}. Delete one or rename it.")
        if len(names) == MAX_PLAYERS:
            raise bad_line(line, f"a tournament has room for {MAX_PLAYERS} entrants.")
        names.append(name)
    if not names:
        raise Refused(Code.BAD_ROSTER, "The roster has no names. Put one on each line.")
    return names
