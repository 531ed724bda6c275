"""The facts that a room is made of.

Stored facts must open in every later release. They are arrays, so a field may only be added at
the end, with a default; any other change needs a new tag, or a new version in `chunks`. They hold
no English and none of the protocol's types, so that neither can change what is stored.
"""

# ruff: noqa: F403, F405
# A list of the names would be one more place to add each new fact to.
from spider_race.facts.base import *
from spider_race.facts.race import *
from spider_race.facts.room import *
from spider_race.facts.seats import *
from spider_race.facts.tournament import *

# A race's stream has the race's number, so loading a room reads no past race.
ROOM_STREAM = 0
CHAT_STREAM = -1

Fact = RoomFact | RaceFact | Said
