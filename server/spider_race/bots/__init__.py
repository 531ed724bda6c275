"""Bots and hints: one judgement, which sees only the board that a player is sent."""

from spider_race.bots.advice import Advice
from spider_race.bots.memory import Memory, think
from spider_race.bots.pacing import pause
from spider_race.bots.playing import play_race
from spider_race.bots.process import BotProcess, CannotThink

__all__ = ["Advice", "BotProcess", "CannotThink", "Memory", "pause", "play_race", "think"]
