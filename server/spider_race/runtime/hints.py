"""Answering ``ask_hint`` with the hard bot's judgement of the player's own board."""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from spider_protocol import notices
from spider_protocol.errors import Code, Refused
from spider_protocol.models import Board
from spider_race.bots import Advice, CannotThink, Mind, Thinker
from spider_race.engine import board_of
from spider_race.rooms import events, playing
from spider_race.runtime.live import LiveRoom
from spider_race.runtime.outbox import Recipient
from spider_race.runtime.tasks import Tasks


@dataclass(slots=True)
class _Pupil:
    race: int
    mind: Mind = field(default_factory=lambda: Mind("hard"))
    thinking: bool = False
    counted_at: int = -1
    """The board that was last counted: asking again about it is not another hint."""


class Hints:
    def __init__(self, thinker: Thinker, tasks: Tasks) -> None:
        self._thinker, self._tasks = thinker, tasks
        self._pupils: WeakKeyDictionary[Recipient, _Pupil] = WeakKeyDictionary()

    def ask(self, live: LiveRoom, recipient: Recipient, race: int | None) -> None:
        racer = playing.racer_for_hint(live.room, recipient.guest.id, race)
        pupil = self._pupils.get(recipient)
        if pupil is None or pupil.race != live.room.races:
            pupil = self._pupils[recipient] = _Pupil(live.room.races)
        if pupil.thinking:
            raise Refused(Code.RATE_LIMITED, "Your last hint is still on its way.")
        pupil.thinking = True
        self._tasks.spawn(self._advise(live, recipient, pupil, board_of(racer.game)))

    async def _advise(
        self, live: LiveRoom, recipient: Recipient, pupil: _Pupil, board: Board
    ) -> None:
        try:
            advice, pupil.mind = await self._thinker.think(pupil.mind, board, urgent=True)
            if live.closed or recipient not in live.audience:
                return
            racer = playing.racer_for_hint(live.room, recipient.guest.id, pupil.race)
        except CannotThink:
            live.answer(recipient, _refusal(Code.UNAVAILABLE, "No hint can be given just now."))
        except Refused as refusal:
            live.answer(recipient, _refusal(refusal.code, refusal.message))
        else:
            live.answer(recipient, _hint(board.moves, advice))
            if advice and pupil.counted_at != board.moves:
                pupil.counted_at = board.moves
                live.record([events.Hinted(racer.lane)], live.clock())
        finally:
            pupil.thinking = False


def _refusal(code: str, message: str) -> notices.Error:
    return notices.Error(code, message, request="ask_hint")


def _hint(seq: int, advice: Advice | None) -> notices.Hint:
    if advice is None:
        return notices.Hint(seq, "none", "nothing useful is left")
    if advice.move is None:
        return notices.Hint(seq, "deal", advice.reason)
    return notices.Hint(seq, "move", advice.reason, *advice.move)
