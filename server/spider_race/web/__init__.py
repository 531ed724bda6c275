"""The aiohttp application: routes, sockets, and the limits on who may ask how much."""

from spider_race.web.app import make_app
from spider_race.web.guard import Access
from spider_race.web.own_address import OwnAddress
from spider_race.web.sockets.joining import JoinRoom

__all__ = ["Access", "JoinRoom", "OwnAddress", "make_app"]
