"""What is sent of a room. Each view lists what may be seen; none starts from the whole state."""

from collections.abc import Mapping
from datetime import date
from itertools import islice
from typing import Any

from spider_protocol.limits import MAX_PLAYERS
from spider_protocol.models import ChatLine, Member, PlayerProgress, RoomState
from spider_protocol.notices import AttemptStarted, RaceEnded, RaceStarted, Welcome
from spider_race import facts
from spider_race.engine import board_of
from spider_race.races import ending, ghosts
from spider_race.races.places import opening_best, rank
from spider_race.races.race import NEVER, Race, Racer, State
from spider_race.rooms import solo, starting
from spider_race.rooms.access import sight
from spider_race.rooms.access.presence import Guest
from spider_race.rooms.access.seats import Seat
from spider_race.rooms.room import Room
from spider_race.rooms.usual import best_against_usual

_REMOVED_SHOWN = 20


def welcome(room: Room, guest: Guest, token: str, now: int, common: Mapping[str, Any]) -> Welcome:
    """``common`` holds the large fields, which are the same for all and so are encoded once."""
    race = room.track.race
    racer = race.racers.get(guest.id) if race else None
    return Welcome(
        you=guest.id,
        token=token,
        race=room.track.number,
        seq=racer.game.moves if racer else 0,
        board=board_of(racer.game) if race and racer and sight.board_shown(race, racer) else None,
        role="player" if guest.seated else "spectator",
        host=guest.host,
        owner=room.rights.lets_own(guest.proof),
        caster=guest.caster,
        now=now,
        chat=tuple(chat_line(said) for said in room.chat if sight.may_read(room, guest, said)),
        watching=room.presence.watching,
        ghosts=ghosts.seen_by(race, racer) if race else (),
        sight=sight.boards_for(room, sight.standing(room, guest)),
        **common,
    )


def names(race: Race | None) -> dict[str, str]:
    return {racer.id: racer.name for racer in race.lanes} if race else {}


def room_state(room: Room, now: int) -> RoomState:
    track, race = room.track, room.track.running
    former = reversed(room.seats.former.values())
    removed = ((seat.id, seat.name) for seat in former if seat.lost == "removed" and not seat.ours)
    return RoomState(
        code=room.code,
        phase=track.phase,
        race=track.number,
        settings=race.settings if race else starting.next_rules(room),
        chosen=race.deal.chosen if race else room.chosen is not None,
        locked=room.locked,
        deputy=starting.deputy(room, now),
        starts_at=race.origin if race else track.countdown_until,
        ends_at=race.closes_at or race.origin + _shown_limit(race) if race else None,
        commitment=track.race.commitment if track.race else None,
        starters=starting.starters(room, now),
        idle_at=race.idle_at if race and race.idle_at < NEVER else None,
        settled=race is not None and ending.is_settled(race, now),
        chat_closed=room.chat_closed,
        chat_closed_to_all=room.chat_closed_to_all,
        next_settings=room.settings if race and _has_changed(room, race) else None,
        key_numbers=(room.rights.host.number, room.rights.caster.number),
        muted=tuple(sorted(id_ for id_ in room.muted if not room.seats.knows(id_))),
        removed=tuple(islice(removed, _REMOVED_SHOWN)),
        former_names=tuple(islice(reversed(room.seats.listed_as.values()), MAX_PLAYERS)),
        heat=date.fromordinal(room.heat.day).isoformat() if room.heat else None,
        casters=sight.casters(room),
        caster_looked=race is not None and race.caster_looked,
        ghosts=len(room.chosen.ghosts) if room.chosen else 0,
        solo=race.solo.id if race and race.solo else None,
        paused_ms=race.paused.ms if race and race.paused else None,
        untimed=race is not None and race.is_untimed,
        awaited=race is not None and solo.is_awaited(room, race),
    )


def _shown_limit(race: Race) -> int:
    return race.time_limit if race.is_untimed else race.cut_off


def _has_changed(room: Room, race: Race) -> bool:
    return race.settings.repeat and starting.as_raced(room.settings) != race.settings


def race_started(race: Race) -> RaceStarted:
    """Return the notice for those who get no board. In a live race, racers get the opening one."""
    game, rules = race.opening, race.settings
    best = opening_best(game)
    state, start = (State.WAITING, None) if race.own_clock else (State.PLAYING, 0)
    level = rank(state, best, game.score, rules.rank_by)
    stock = len(game.position.stock)
    opening = PlayerProgress(
        "", 0, best.down, 0, game.score, state, best, rank=level, start=start, stock=stock
    )
    players = tuple(race.racers)
    return RaceStarted(race.number, race.commitment, None, players, opening, ghosts.guests(race))


def attempt_started(race: Race, racer: Racer) -> AttemptStarted:
    """Return the notice for one whose cards come after the race's start."""
    return AttemptStarted(race.number, board_of(racer.game), ghosts.seen_by(race, racer))


def member(room: Room, seat: Seat) -> Member:
    race = room.track.running
    return Member(
        id=seat.id,
        name=seat.name,
        connected=seat.id in room.presence.seated,
        ready=seat.ready_since is not None or seat.ours,
        host=room.rights.is_host(seat),
        owner=room.rights.is_owner(seat),
        muted=seat.id in room.muted,
        wins=room.wins[seat.id],
        bot=seat.bot,
        built_in=seat.ours,
        link=seat.link.number,
        may_begin=room.may_begin(seat.id),
        usual_ms=room.usuals.of(seat.id, race.settings if race else room.settings),
    )


def progress(race: Race, racer: Racer, now: int) -> PlayerProgress:
    game = racer.game
    return PlayerProgress(
        racer.id,
        game.runs,
        game.position.down,
        game.moves,
        game.score,
        race.state_of(racer, now),
        racer.best,
        racer.splits,
        race.rank_of(racer),
        racer.start,
        racer.done_ms,
        len(game.position.stock),
        racer.moved_on,
        0 if racer.done_ms is None else racer.hints,
    )


def race_ended(race: Race) -> RaceEnded | None:
    end, results = race.ended, tuple(race.results.values())
    if end is None:
        return None
    return RaceEnded(
        race.number,
        results,
        end.reason,
        end.ms,
        end.counted,
        end.winners,
        end.no_win,
        race.settings,
        best_against_usual(results),
    )


def chat_line(said: facts.Said) -> ChatLine:
    return ChatLine(said.at, said.sender, said.name, said.role, said.text)
