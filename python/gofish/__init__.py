"""Go Fish for bot authors: games, beliefs, samples, an arena, and environments in `gofish.envs`."""

from gofish import envs
from gofish._evaluate import Evaluation, Interrupted, KeptGame, PlayerResult, evaluate
from gofish._native import BOTS, RANKS, Event, Game, Rules, View, __version__
from gofish._serve import serve
from gofish._values import Advice, Ask, AskCost, Bot, IllegalAsk, ReviewStep

__all__ = [
    "BOTS",
    "RANKS",
    "Advice",
    "Ask",
    "AskCost",
    "Bot",
    "Evaluation",
    "Event",
    "Game",
    "IllegalAsk",
    "Interrupted",
    "KeptGame",
    "PlayerResult",
    "ReviewStep",
    "Rules",
    "View",
    "__version__",
    "envs",
    "evaluate",
    "serve",
]
