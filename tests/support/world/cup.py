"""A tournament on the fake clock, whose entrants have one letter for a name."""

from spider_protocol import notices, requests
from tests.support.games import won_game

GAME = won_game()
ACTIONS = GAME["actions"]


class Cup:
    def __init__(self, world, names, here=None, **settings):
        self.world = world
        self.room = world.room(**{"format": "knockout", "target_runs": 1, **settings})
        self.host = self.room.host()
        self.links, self.players = {}, {}
        if names:
            assert self.enrol(names) is None
        for name in names if here is None else here:
            self.arrive(name)

    def enrol(self, names):
        """Return the code of the refusal, if there was one."""
        refusal = self.host.send(requests.Enrol(tuple(names)))
        if not refusal:
            self.links |= {link.name: link for link in self.host.last(notices.Links).links}
        return refusal

    def id(self, name):
        return self.links[name].id

    def arrive(self, name):
        self.players[name] = self.room.join(token=self.links[name].token)

    def start(self):
        self.host.send(requests.Configure({"cards": GAME["cards"]}))
        assert self.host.send(requests.Start()) is None

    def play(self, *winners, resigning=()):
        self.start()
        for name in winners:
            self.players[name].play(ACTIONS)
        for name in resigning:
            assert self.players[name].send(requests.Resign()) is None

    def rule(self, request):
        """Do something that goes in the log, and return what the log says of it."""
        earlier = len(self.state.log)
        assert self.host.send(request) is None
        return self.state.log[earlier:][-1].text

    def disqualify(self, name):
        assert self.host.send(requests.Disqualify(self.id(name), "A reason")) is None

    @property
    def state(self):
        self.world.wait(1)
        return self.host.tournament

    def column(self, field):
        return {line.name: getattr(line, field) for line in self.state.standings}

    @property
    def champion(self):
        winner = self.state.bracket[-1].winner
        return next((name for name, link in self.links.items() if link.id == winner), None)
