"""Deciding what an organiser asks of the seats and the chat. The rest is in `rulings`."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from spider_protocol import requests
from spider_protocol.errors import Code
from spider_protocol.models import Link
from spider_protocol.notices import Links
from spider_race import facts
from spider_race.facts import Fact
from spider_race.facts.copies import rules_of
from spider_race.formats.tournament import Tournament
from spider_race.rooms import chat, rulings
from spider_race.rooms.access import sight
from spider_race.rooms.access.presence import Guest
from spider_race.rooms.access.seating import make_seats, taken_names
from spider_race.rooms.access.seats import Seat
from spider_race.rooms.access.secrets import hashed, new_id, new_token
from spider_race.rooms.room import Decision, Room
from spider_race.text import clean_line, clean_name, distinct, likeness
from spider_race.words import Refusal


def decide(
    room: Room, host: Guest, request: requests.OrganiserRequest, now: int, chance: Random
) -> Decision:
    if not (tournament := room.tournament):
        raise Refusal(Code.NOT_NOW, "only_for_tournaments")
    if isinstance(request, requests.RunAgain):  # Even with a full log, since it begins a new one.
        return Decision(_run_again(room, tournament, request.seeding, now))
    if isinstance(request, requests.Announce) and request.text is None:
        # Even with a full log, or the announcement would stay up for good.
        is_up = tournament.log.announcement
        return Decision(room.note(now, "log_announcement_taken_down") if is_up else [])
    room.require_log_space()
    match request:
        case requests.Enrol(names):
            return _enrol(room, names, now, chance)
        case requests.Reissue(seat):
            return _reissue(room, host, room.seats[seat], now, chance)
        case requests.Announce(text):
            return Decision(_announce(room, host, text or "", now))
    return Decision(rulings.decide(room, tournament, request, now, chance))


def _run_again(room: Room, tournament: Tournament, seeding: Sequence[str], now: int) -> list[Fact]:
    """Open the next event. Those who are neither in ``seeding`` nor on a roster await a draw."""
    if not (tournament.book.final and tournament.between_races):
        raise Refusal(Code.NOT_NOW, "tournament_not_over")
    listed = dict.fromkeys([*seeding, *(seat.id for seat in room.seats if seat.enrolled)])
    seeded = tuple(seat for seat in listed if seat in room.seats)
    undrawn = tuple(seat for seat in tournament.seated if seat not in listed)
    happened: list[Fact] = [facts.EventOpened(room.event + 1, seeded, undrawn)]
    if rounds := tournament.planned_rounds:
        happened.append(facts.Configured(rules_of(replace(room.settings, rounds=rounds)), None))
    return [*happened, *room.note(now, "log_event_opened", event=room.event + 1)]


def _announce(room: Room, host: Guest, text: str, now: int) -> list[Fact]:
    if sight.hushed_in(room, host):
        raise Refusal(
            Code.NOT_NOW, "caster_cannot_announce" if host.caster else "organiser_is_racing"
        )
    text = clean_line(text, "announcement")
    said = facts.Said(now, host.acts_as, chat.name_of(room, host), "announcement", text)
    return [said, *room.note(now, "log_announcement", text=text)]


def _enrol(room: Room, names: Sequence[str], now: int, chance: Random) -> Decision:
    make_seats(room, len(names), by_host=True)
    taken = taken_names(room)
    links = []
    for text in names:
        name = distinct(clean_name(text), taken)
        taken.add(likeness(name))
        links.append(Link(new_id(chance), name, new_token(chance)))
    seated = [facts.Seated(link.id, link.name, hashed(link.token), enrolled=True) for link in links]
    if len(links) == 1:
        note = room.note(now, "log_entered", player=links[0].id, name=links[0].name)
    else:
        note = room.note(now, "log_roster", count=len(links))
    return Decision([*seated, *note], Links(tuple(links)))


def _reissue(room: Room, host: Guest, seat: Seat, now: int, chance: Random) -> Decision:
    if seat.ours:
        raise Refusal(Code.FORBIDDEN, "bots_have_no_links")
    is_own = seat.holder in host.proof.holders
    if room.rights.is_owner(seat) and not is_own:
        raise Refusal(Code.FORBIDDEN, "cannot_remove_the_owner")
    link = Link(seat.id, seat.name, new_token(chance), seat.link.number + 1)
    note = room.note(now, "log_new_link", player=seat.id, name=seat.name)
    # Whoever opened a leaked link has made the seat theirs, and must lose it with the link.
    unclaimed = [facts.Claimed(seat.id, None)] if seat.owner and not is_own else []
    # A link to one's own player's seat would outlive the key that asked for it, so none is made.
    links = () if is_own and seat.owner else (link,)
    # Renewing one's own link must not free the seat from the key by which it was taken.
    via = seat.link.via if is_own else room.rights.via(host.proof)
    reissued = facts.Reissued(seat.id, hashed(link.token), is_own, via)
    return Decision([reissued, *unclaimed, *note], Links(links))
