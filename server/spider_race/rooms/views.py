"""What is sent of a room. Each view lists what may be seen; none starts from the whole state."""

from spider_protocol.models import Member, PlayerProgress, RoomState
from spider_protocol.notices import RaceEnded, Welcome
from spider_protocol.tournament import Standing, TournamentState
from spider_race.engine import board_of
from spider_race.rooms.presence import Guest
from spider_race.rooms.race import Race, Racer
from spider_race.rooms.room import Room
from spider_race.rooms.roster import Seat
from spider_race.rooms.settings import for_round
from spider_race.rooms.sight import may_read


def welcome(room: Room, guest: Guest, token: str, now: int) -> Welcome:
    race = room.race
    lanes = race.lanes if race else []
    racer = race.racers.get(guest.id) if race else None
    return Welcome(
        you=guest.id,
        token=token,
        race=room.races,
        seq=racer.game.moves if racer else 0,
        board=board_of(racer.game) if racer else None,
        role="player" if guest.seated else "spectator",
        host=guest.host,
        caster=guest.caster,
        now=now,
        room=room_state(room, now),
        members=tuple(member(room, seat) for seat in room.roster),
        progress=tuple(progress(racer, state_of(room, racer, now)) for racer in lanes),
        names={racer.id: racer.name for racer in lanes},
        ended=race_ended(race) if race else None,
        chat=tuple(said.line for said in room.chat if may_read(room, guest, said)),
        watching=len(room.presence.spectators),
        tournament=tournament_state(room),
    )


def room_state(room: Room, now: int) -> RoomState:
    race = room.running
    return RoomState(
        code=room.code,
        phase=room.phase,
        race=room.races,
        settings=race.settings if race else for_round(room.settings, room.tournament.next_round),
        chosen=race.deal.chosen if race else room.chosen is not None,
        locked=room.locked,
        deputy=room.deputy(now),
        starts_at=race.origin if race else room.countdown_until,
        ends_at=race.origin + race.cut_off if race else None,
        commitment=room.race.commitment if room.race else None,
    )


def member(room: Room, seat: Seat) -> Member:
    connected = seat.id in room.presence.players
    ready = seat.ready or seat.resident
    return Member(seat.id, seat.name, connected, ready, seat.host, seat.muted, seat.wins, seat.bot)


def state_of(room: Room, racer: Racer, now: int) -> str:
    """Return a racer's state; once the race has ended, the one in its results."""
    if racer.playing and room.race and room.race.ended:
        return room.race.results[racer.id].state
    return room.shown_state(racer, now)


def progress(racer: Racer, state: str) -> PlayerProgress:
    game = racer.game
    down = game.position.down
    return PlayerProgress(
        racer.id, game.runs, down, game.moves, game.score, state, racer.best, racer.splits
    )


def race_ended(race: Race) -> RaceEnded | None:
    end = race.ended
    return RaceEnded(race.number, end.results, end.reason, end.ms, end.counted) if end else None


def tournament_state(room: Room) -> TournamentState | None:
    if not room.is_tournament:
        return None
    tournament, outlook = room.tournament, room.tournament.outlook
    finished = outlook.finished and not room.racing
    return TournamentState(
        finished=finished,
        drawn=tournament.drawn or (bool(tournament.entrants) and not tournament.undrawn),
        stage=outlook.stage,
        round=tournament.next_round - finished,
        next_at=tournament.next_at,
        held=tournament.held,
        standings=outlook.standings,
        bracket=outlook.bracket,
        rounds=tuple(tournament.rounds),
        log=tuple(tournament.log),
    )


def standings(room: Room) -> tuple[bool, tuple[Standing, ...]]:
    """Return whether the event is over, and its table. A plain room's points are wins."""
    if state := tournament_state(room):
        return state.finished, state.standings
    seeded = sorted(enumerate(room.roster, start=1), key=lambda pair: -pair[1].wins)
    place_of: dict[int, int] = {}
    return False, tuple(
        Standing(
            id=s.id, name=s.name, place=place_of.setdefault(s.wins, n), points=s.wins, seed=seed
        )
        for n, (seed, s) in enumerate(seeded, start=1)
    )
