"""Speaking to the floor, which is sent the same frames as Spider Race but has no rooms."""

from benchmarks import Failed
from benchmarks.driver.games import Game
from benchmarks.driver.spider_race import SpiderClient, frames_of
from benchmarks.driver.venue import Room, Venue


class FloorRoom(Room):
    async def add_spectator(self, *, watching: bool) -> None:
        raise Failed("The floor has nothing to show a spectator.")

    @property
    def has_heard_everything(self) -> bool:
        return True


class FloorVenue(Venue):
    async def open_room(self, game: Game, players: int) -> Room:
        room = FloorRoom(game)
        room.players = [SpiderClient(self.session) for _ in range(players)]
        for player in room.players:
            await player.connect(self.origin, "/ws")
            player.begin(frames_of(game, race=1))
        return room
