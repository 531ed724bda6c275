"""A race's record, as the server builds it."""

from msgspec import json

from spider_race.facts import chunks
from spider_race.races.records import Recorder
from spider_race.races.verify import check, parse


def record_of(room, number, stream):
    recorder = Recorder()
    recorder.read(stream)
    return recorder.finish(room, number)


def verified(world, room, race=1):
    stream = chunks.decode(world.store.rooms[room.code].streams[race])
    record = parse(json.encode(record_of(room.code, race, stream)))
    check(record)
    return record
