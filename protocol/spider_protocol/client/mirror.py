"""What a client knows of its room, kept up to date from notices."""

from msgspec import ValidationError
from msgspec.structs import replace

from spider_protocol import changes, notices
from spider_protocol.models import Board, Member, PlayerProgress, RoomState
from spider_protocol.patches import patched
from spider_protocol.tournament import TournamentState


class Mirror:
    """The room as the latest notices describe it."""

    you: str
    """The client's own id."""
    token: str
    """Takes this seat back in a later `join`. Keep it secret."""
    room: RoomState
    """The room's phase, rules and clock."""
    members: dict[str, Member]
    """Everyone with a seat, by id."""
    progress: dict[str, PlayerProgress]
    """Everyone in the current or latest race, by id."""
    board: Board | None
    """The player's whole board in that race, as of the last acknowledged action."""
    boards: dict[str, Board]
    """The boards being watched, by player."""
    sight: notices.Sight
    """Which boards may be watched just now."""
    ended: notices.RaceEnded | None
    """That race's results, once it has ended."""
    tournament: TournamentState | None
    """None in a plain room."""

    _edition: int
    """Of the tournament."""

    @property
    def playing(self) -> bool:
        """Whether the player is in a running race and can still act."""
        mine = self.progress.get(self.you)
        if self.board is None or mine is None or self.ended or self.room.phase != "racing":
            return False
        # The winning ack comes just before the progress that says "finished".
        won = self.board.runs >= self.room.settings.target_runs and not self.room.settings.rush
        return mine.state in ("playing", "away") and not won

    @property
    def may_begin(self) -> bool:
        """Whether the player has an own-clock attempt to `begin`."""
        me = self.members.get(self.you)
        mine = self.progress.get(self.you)
        return bool(
            me and me.may_begin and not self.ended and not (mine and mine.start is not None)
        )

    def _follow(self, notice: notices.Notice | changes.Change) -> notices.Notice:
        """Take in a message, and return it as a program reads it. May raise `Drifted`."""
        if isinstance(notice, changes.Change):
            try:
                return self._change(notice)
            except (LookupError, TypeError, ValueError, ValidationError) as error:
                raise changes.Drifted(str(error)) from error
        match notice:
            case notices.Welcome():
                self.you, self.token, self.room = notice.you, notice.token, notice.room
                self.members = {member.id: member for member in notice.members}
                self.progress = {player.id: player for player in notice.progress}
                self.board, self.boards, self.sight = notice.board, {}, notice.sight
                self.ended, self.tournament = notice.ended, notice.tournament
                self._edition = notice.edition
            case notices.RaceStarted():
                self.progress = {who: replace(notice.opening, id=who) for who in notice.players}
                self.board, self.boards, self.ended = notice.board, {}, None
            case notices.AttemptStarted():
                self.board = notice.board
            case notices.Links():
                self.token = next((k.token for k in notice.links if k.id == self.you), self.token)
            case notices.RaceEnded():
                self.ended = notice
            case notices.BoardShown():
                self.boards[notice.player] = notice.board
            case notices.Sight():
                self.sight = notice
            case notices.RoomChanged():
                self.room = notice.room
            case notices.MembersChanged():
                self.members.update((member.id, member) for member in notice.members)
                for gone in notice.left:
                    self.members.pop(gone, None)
        return notice

    def _change(self, change: changes.Change) -> notices.Notice:
        match change:
            case changes.AckSteps():
                self.board = changes.board_after(self.board, change)
                return notices.Ack(change.seq, self.board)
            case changes.ProgressRows():
                changed = changes.lanes_after(list(self.progress.values()), change).values()
                self.progress.update((player.id, player) for player in changed)
                return notices.Progress(tuple(changed))
            case changes.TournamentPatch(since, edition, patch):
                if since != self._edition:
                    raise changes.Drifted("a change to the tournament is missing")
                state = None if patch is None else patched(self.tournament, patch, TournamentState)
                self.tournament, self._edition = state, edition
                return notices.TournamentChanged(state)
