"""Deciding what a host asks for in any room."""

from collections.abc import Mapping
from random import Random
from typing import Any, assert_never

from msgspec.structs import asdict

from spider_protocol import requests
from spider_protocol.errors import Code
from spider_protocol.models import Level
from spider_race import facts
from spider_race.days import ANONYMOUS
from spider_race.facts import Fact
from spider_race.facts.copies import settings_of
from spider_race.races import ending, playing
from spider_race.races.race import State
from spider_race.races.track import Phase
from spider_race.rooms import chat, closing, rulings
from spider_race.rooms.access import revoking, seating, sight
from spider_race.rooms.access.presence import Guest
from spider_race.rooms.access.seats import Seat
from spider_race.rooms.access.secrets import hashed, new_id, new_token
from spider_race.rooms.room import Decision, Room
from spider_race.rooms.settings import check_change, configured
from spider_race.text import clean_name, distinct, labelled_bot
from spider_race.words import Key, Refusal

MAX_ROOM_BOTS = 16


def decide(
    room: Room, host: Guest, request: requests.HostRequest, now: int, chance: Random
) -> list[Fact]:
    if not isinstance(request, requests.End):
        room.require_log_space()
    match request:
        case requests.End():
            return _end(room, host, request, now)
        case requests.Configure(settings):
            return _configure(room, settings, now)
        case requests.Lock(locked):
            note = room.note(now, "log_locked" if locked else "log_unlocked")
            return [] if locked == room.locked else [facts.Locked(locked), *note]
        case requests.CloseChat(closed, to_all):
            return chat.close(room, facts.ChatClosed(closed, closed and to_all), now)
        case requests.Reinstate(seat, reason):
            return _reinstate(room, seat, reason, now)
        case requests.Mute(seat, muted):
            return _mute(room, seat, now, muted=muted)
        case requests.AddBot(level):
            return _add_bot(room, level, chance)
        case _:
            assert_never(request)


def leave(room: Room, seat: str, now: int) -> list[Fact]:
    resigned = playing.drop_out(room.track, seat, State.RESIGNED, now)
    if room.heat:  # The seat is of no use to anyone else.
        racer = room.track.racer(seat)
        return resigned if racer and racer.playing else []
    return resigned + seating.unseat(room, seat, "left", now)


def rename(room: Room, guest: Guest, seat: Seat, text: str, now: int) -> list[Fact]:
    is_own, is_unnaming = seat.id == guest.acts_as, room.heat and text == ANONYMOUS
    if not is_own or (seat.named_by_host and not is_unnaming) or seat.id in room.muted:
        guest.require_host()
    room.require_log_space(by_host=guest.host)
    name = labelled_bot(clean_name(text)) if seat.bot else clean_name(text)
    if name == seat.name:
        return []
    # Everyone reads a name. A host must still be able to change someone else's.
    if is_own and sight.could_tell(room, guest) and not is_unnaming:
        raise Refusal(Code.NOT_NOW, "rename_after_race")
    renamed = seating.rename(room, seat, name, by_host=not is_own)
    return renamed + room.note(now, "log_renamed", player=seat.id, name=seat.name, to=name)


def _reinstate(room: Room, seat: str, reason: str, now: int) -> list[Fact]:
    entrants, former = room.entrants, room.seats.former.get(seat)
    if seat not in entrants and not (former and former.lost == "removed"):
        raise Refusal(Code.NO_SUCH_PLAYER, "no_such_player")
    name = former.name if former else entrants[seat]
    if former and former.ours:
        _require_bot_space(room)
    restored = seating.restore(room, former) if former else []
    if happened := [*restored, *rulings.reinstating(room, seat, name, reason, now)]:
        return happened + _appearing(room, seat)
    raise Refusal(Code.NOT_NOW, "not_out", player=seat, name=name)


def _appearing(room: Room, seat: str) -> list[Fact]:
    """Mark a reinstated racer as having come, if they are connected and so have seen the cards."""
    race = room.track.running
    racer = race.racers.get(seat) if race and not race.own_clock else None
    if racer and not racer.appeared and seat in room.presence.seated:
        return [facts.Appeared(racer.lane)] if racer.state is State.REMOVED else []
    return []


def kick(room: Room, host: Guest, seat: str, now: int, chance: Random) -> Decision:
    room.require_log_space()
    if room.seats[seat].id == host.acts_as:
        raise Refusal(Code.FORBIDDEN, "cannot_remove_yourself")
    demoted, keys = revoking.removing(room, host, room.seats[seat], chance)
    stopped = playing.remove(room.track, seat, now)
    return Decision(demoted + stopped + seating.unseat(room, seat, "removed", now), keys)


def _end(room: Room, host: Guest, request: requests.End, now: int) -> list[Fact]:
    track = room.track
    track.require_number(request.race)
    if request.phase not in (None, track.phase) and not track.between_races:
        raise Refusal(Code.WRONG_RACE, "wrong_race")
    if track.phase is Phase.COUNTDOWN:
        # Of the acts that a full log does not stop, only this one can be repeated without end.
        note = [] if room.log_is_full() else room.note(now, "log_called_off")
        return [facts.CountdownSet(None), *note]
    race = track.require_running(request.race)
    # A host who races could otherwise win by stopping the clock while ahead.
    cuts_short = any(racer.id != host.acts_as for racer in ending.still_racing(race, now))
    counted = not (cuts_short and sight.has_racing_host(room)) or ending.is_settled(race, now)
    note = room.note(now, "log_ended_early", round=room.next_round)
    return [*closing.close(room, race, "host", now, counted=counted), *note]


def _configure(room: Room, changes: Mapping[str, Any], now: int) -> list[Fact]:
    # A room that repeats is never between races.
    if not (room.track.running and room.track.running.settings.repeat):
        room.track.require_between_races()
    fact = configured(room.settings, room.chosen, changes, room.next_round)
    old, new = asdict(room.settings), settings_of(fact.rules)
    changed = {name: value for name, value in asdict(new).items() if value != old[name]}
    check_change(room, new, changed)
    happened: list[Fact] = [fact]
    if changed and room.begun:
        # As a list, which is how a tuple comes back from the log.
        listed = {name: list(v) if isinstance(v, tuple) else v for name, v in changed.items()}
        happened += room.note(now, "log_settings", changes=listed)
    if fact.deal and fact.deal != room.chosen:
        happened += room.note(now, "log_deal_chosen")
    return happened


def _mute(room: Room, seat: str, now: int, *, muted: bool) -> list[Fact]:
    spectators = {guest.id for guest in room.presence.spectators}
    spoke = any(said.sender == seat for said in room.chat)
    if seat not in room.seats and (spoke or seat in spectators or seat in room.muted):
        note = room.note(now, "log_spectator_muted" if muted else "log_spectator_unmuted")
    else:
        key: Key = "log_muted" if muted else "log_unmuted"
        note = room.note(now, key, player=seat, name=room.seats[seat].name)
    return [facts.Muted(seat, muted), *note]


def _require_bot_space(room: Room) -> None:
    if sum(seat.ours for seat in room.seats) >= MAX_ROOM_BOTS:
        raise Refusal(Code.ROOM_FULL, "too_many_bots", most=MAX_ROOM_BOTS)


def _add_bot(room: Room, level: Level, chance: Random) -> list[Fact]:
    _require_bot_space(room)
    name = distinct(f"{level.title()} bot", seating.taken_names(room))
    # Nobody is told the token: the server seats its own bots without one.
    seated = facts.Seated(new_id(chance), name, hashed(new_token(chance)), bot=level, ours=True)
    return [*seating.make_seats(room, 1, by_host=True), seated]
