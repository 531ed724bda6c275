"""The names of a sheet, for a program that has no preview in which to settle anything."""

from spider_protocol.limits import MAX_NAME, MAX_PLAYERS
from spider_race.rosters.sheet import Sheet, Unreadable
from spider_race.text import likeness


def sure_names(sheet: Sheet) -> list[str]:
    """Return the names in order, or refuse with the first doubt or fault."""
    for cause in sheet.doubts:
        raise Unreadable(cause.key, **cause.args)
    line_of: dict[str, int] = {}
    for line, name in sheet.entries():
        if not name:
            raise Unreadable("roster_name_missing", line=line)
        if len(name) > MAX_NAME:
            raise Unreadable("roster_name_long", line=line, text=name[:20], limit=MAX_NAME)
        if (first := line_of.setdefault(likeness(name), line)) != line:
            raise Unreadable("roster_name_twice", line=line, name=name, first=first)
        if len(line_of) > MAX_PLAYERS:
            raise Unreadable("roster_too_many", line=line, limit=MAX_PLAYERS)
    if not line_of:
        raise Unreadable("roster_empty")
    return [name for _, name in sheet.entries()]
