"""Go Fish for bot authors: games, beliefs, samples, an arena, and environments in `gofish.envs`."""

from gofish import envs
from gofish._evaluate import Bot, Evaluation, Interrupted, PlayerResult, evaluate
from gofish._native import BOTS, RANKS, Event, Game, Rules, View, __version__
from gofish._values import Ask, IllegalAsk

__all__ = [
    "BOTS",
    "RANKS",
    "Ask",
    "Bot",
    "Evaluation",
    "Event",
    "Game",
    "IllegalAsk",
    "Interrupted",
    "PlayerResult",
    "Rules",
    "View",
    "__version__",
    "envs",
    "evaluate",
]
