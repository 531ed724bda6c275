"""Bots and hints: one judgement, which sees only the board that a player is sent."""

from spider_race.bots.advice import Advice
from spider_race.bots.mind import Mind, think
from spider_race.bots.pacing import pause
from spider_race.bots.thinker import CannotThink, Thinker

__all__ = ["Advice", "CannotThink", "Mind", "Thinker", "pause", "think"]
