"""Answering ``ask_hint`` with the hard bot's judgement of the player's own board."""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from spider_protocol import notices, requests
from spider_protocol.errors import Code, Refused
from spider_protocol.models import Board
from spider_race.bots import Advice, CannotThink, Mind, Thinker
from spider_race.engine import board_of
from spider_race.facts import events
from spider_race.races import playing
from spider_race.runtime.live import LiveRoom
from spider_race.runtime.outbox import Recipient
from spider_race.runtime.tasks import Tasks
from spider_race.words import Refusal, error_of


@dataclass(slots=True)
class _Pupil:
    race: int
    mind: Mind = field(default_factory=lambda: Mind("hard"))
    thinking: bool = False


class Hints:
    def __init__(self, thinker: Thinker, tasks: Tasks) -> None:
        self._thinker, self._tasks = thinker, tasks
        self._pupils: WeakKeyDictionary[Recipient, _Pupil] = WeakKeyDictionary()

    def ask(self, live: LiveRoom, recipient: Recipient, request: requests.AskHint) -> None:
        racer = playing.racer_for_hint(live.room.track, recipient.guest.id, request.race)
        pupil = self._pupils.get(recipient)
        if pupil is None or pupil.race != live.room.track.number:
            pupil = self._pupils[recipient] = _Pupil(live.room.track.number)
        if pupil.thinking:
            raise Refusal(Code.RATE_LIMITED, "hint_on_its_way")
        pupil.thinking = True
        self._tasks.spawn(self._advise(live, recipient, pupil, board_of(racer.game), request.id))

    async def _advise(
        self, live: LiveRoom, recipient: Recipient, pupil: _Pupil, board: Board, id_: int | None
    ) -> None:
        try:
            advice, pupil.mind = await self._thinker.think(pupil.mind, board, urgent=True)
            if live.closed or recipient not in live.audience:
                return
            racer = playing.racer_for_hint(live.room.track, recipient.guest.id, pupil.race)
        except CannotThink:
            live.answer(
                recipient,
                error_of(Refusal(Code.UNAVAILABLE, "no_hint"), request="ask_hint", id=id_),
            )
        except Refused as refusal:
            live.answer(recipient, error_of(refusal, request="ask_hint", id=id_))
        else:
            live.answer(recipient, _hint(board.moves, advice))
            if advice and racer.hinted_at != board.moves:
                live.record([events.Hinted(racer.lane, board.moves)], live.clock())
        finally:
            pupil.thinking = False


def _hint(seq: int, advice: Advice | None) -> notices.Hint:
    if advice is None:
        return notices.Hint(seq, "none", "nothing useful is left")
    if advice.move is None:
        return notices.Hint(seq, "deal", advice.reason)
    return notices.Hint(seq, "move", advice.reason, *advice.move)
