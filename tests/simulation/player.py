"""A simulated client."""

from collections import defaultdict

from spider_protocol import notices
from spider_protocol.codec import encode
from spider_protocol.errors import Refused
from spider_race.engine.cards import RANK
from tests.support.world import request_for


class Player:
    """A client that keeps its unanswered actions, and resends those that were not applied."""

    def __init__(self, room, name, key):
        self.room, self.name, self.key = room, name, key
        self.visitor = self.token = self.id = None
        self.visits = []
        self.race = self.seq = self._read = self._stale = 0
        self.columns = {}
        self.pending = []
        self.acknowledged = defaultdict(dict)
        """By race and seq: the actions that the server has said are applied."""

    @property
    def online(self):
        return self.visitor and not self.visitor.closed and self.visitor.seen

    def connect(self):
        if self.visitor is None or self.visitor.closed:
            try:
                self.visitor = self.room.enter(self.name, key=self.key, token=self.token)
            except Refused as refusal:
                if refusal.code != "unavailable":
                    raise
                return
            self.visits.append(self.visitor)
            self._read = self._stale = 0

    def drop(self):
        if self.visitor and not self.visitor.closed:
            self.visitor.cut()
            self.visitor.line.hang_up()

    def act(self, chance):
        action = chance.choice([["deal"], ["undo"], ["restart"], ["next"], *self._moves() * 3])
        self.pending.append(action)
        if self.online:
            self._send(action, self.seq + len(self.pending))

    def ask(self, request):
        if self.online:
            self.visitor.line.receive(encode(request))

    def read(self):
        seen = self.visitor.seen if self.visitor else []
        for notice in seen[self._read :]:
            match notice:
                case notices.Welcome():
                    self._resume(notice)
                case notices.RaceStarted():
                    self._forget_pending()
                    self.race, self.seq = notice.race, 0
                case notices.Ack() | notices.Error(seq=int()) if self._stale:
                    assert isinstance(notice, notices.Error), "An abandoned action was applied."
                    self._stale -= 1
                case notices.Ack():
                    self._confirm(notice.seq)
                case notices.Error(seq=int()):
                    self.pending.pop(0)
                    self._forget_pending()
            if (board := getattr(notice, "board", None)) and not hasattr(notice, "player"):
                self.columns |= {column.index: column.up for column in board.columns}
        self._read = len(seen)

    def _resume(self, welcome):
        self.token, self.id = welcome.token, welcome.you
        if welcome.race != self.race:
            self.race, self.seq, self.pending = welcome.race, welcome.seq, []
        assert welcome.seq >= self.seq, "An acknowledged action was lost."
        while self.seq < welcome.seq:
            self._confirm(self.seq + 1)
        for offset, action in enumerate(self.pending, start=1):
            self._send(action, self.seq + offset)

    def _confirm(self, seq):
        assert seq == self.seq + 1
        self.seq, self.acknowledged[self.race][seq] = seq, self.pending.pop(0)

    def _forget_pending(self):
        self._stale, self.pending = self._stale + len(self.pending), []

    def _send(self, action, seq):
        if not self.visitor.closed:
            self.visitor.line.receive(encode(request_for(action, seq, self.race)))

    def _moves(self):
        tops = {index: up[-1] if up else None for index, up in self.columns.items()}
        return [
            ["move", source, 1, target]
            for source, card in tops.items()
            for target, under in tops.items()
            if card and card[0] != "K" and (under is None or RANK[under] == RANK[card] + 1)
        ]
