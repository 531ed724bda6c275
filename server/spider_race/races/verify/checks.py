"""What must hold of a record as a whole: the deal, the clock and the places."""

import unicodedata
from collections import Counter

from spider_protocol.limits import MAX_SEED
from spider_protocol.record import Record
from spider_race.engine import commitment, deck, shuffle
from spider_race.races.deals import Deals
from spider_race.races.places import placed
from spider_race.races.verify.fault import Fault, quoted
from spider_race.races.verify.player import check_player


def check(record: Record) -> None:
    """Raise `Fault` for the first thing in a record that the rules contradict."""
    deals = _checked_deals(record)
    _check_entrants(record)
    for player in record.players:
        check_player(player, record, deals)
    _check_clock(record)
    _check_places(record)


def _checked_deals(record: Record) -> Deals:
    suits, cards = record.settings.suits, record.cards
    held, whole = Counter(cards), Counter(deck(suits))
    if len(cards) != whole.total():
        raise Fault(f"The record has {len(cards)} cards, not {whole.total()}.")
    for card in held - whole:
        raise Fault(
            f"The cards are not a {suits}-suit deck: "
            f"they hold {held[card]} of {quoted(card)}, not {whole[card]}."
        )
    if record.settings.rush and record.seed is None:
        raise Fault("The record is of a rush, but has no seed for its later deals.")
    # A file may spell a seed's accents apart, which makes it up to four times as long.
    if record.seed and len(record.seed) > 4 * MAX_SEED:
        raise Fault(f"The seed is longer than the {MAX_SEED} characters that a seed may have.")
    try:
        committed = commitment(record.salt, cards)
        seed = record.seed and unicodedata.normalize("NFC", record.seed.strip())
        shuffled = cards if seed is None else shuffle(seed, suits)
    except UnicodeEncodeError:
        raise Fault("The salt or the seed is not valid Unicode text.") from None
    if committed != record.commitment.lower():
        raise Fault("The commitment does not match the salt and the cards.")
    for number, (card, due) in enumerate(zip(cards, shuffled, strict=True), start=1):
        if card != due:
            raise Fault(
                f"The cards are not the seed's shuffle: card {number} is {card}, not {due}."
            )
    return Deals(record.settings, cards, seed)


def _check_entrants(record: Record) -> None:
    if not record.players:
        raise Fault("The record lists no players.")
    [(commonest, times)] = Counter(player.id for player in record.players).most_common(1)
    if times > 1:
        raise Fault(f"The record lists {times} players with the id {quoted(commonest)}.")


def _check_clock(record: Record) -> None:
    rules, extended = record.settings, record.extended
    if record.ended.ms < 0 or extended < 0:
        raise Fault("The record gives a negative time for its end or its extension.")
    deadlines = {
        "the time limit": 1000 * (rules.time_limit + extended),
        "the end of the race": record.ended.ms,
    }
    finishes = [player.best.ms for player in record.players if player.state == "finished"]
    if finishes and rules.grace:
        deadlines["the end of the grace period"] = min(finishes) + 1000 * (rules.grace + extended)
    what, deadline = min(deadlines.items(), key=lambda item: item[1])
    for player in record.players:
        for number, (ms, *_) in enumerate(player.actions, start=1):
            if ms > deadline:
                raise Fault(
                    f"Action {number} of {quoted(player.name)} is at {ms} ms, "
                    f"after {what} at {deadline} ms."
                )


def _check_places(record: Record) -> None:
    results = placed(record.players, record.settings.rank_by, record.format)
    due = {result.id: result.place for result in results}
    for player in record.players:
        if player.place != due[player.id]:
            raise Fault(
                f"The record gives {quoted(player.name)} place {player.place}, "
                f"but the rules give place {due[player.id]}."
            )
