"""A race's record, as the server builds it."""

from spider_race.races.records import Recorder


def record_of(room, number, stream):
    recorder = Recorder()
    recorder.read(stream)
    return recorder.finish(room, number)
