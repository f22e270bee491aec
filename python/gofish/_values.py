"""The plain values that the native module hands out and raises."""

from collections.abc import Callable
from typing import NamedTuple

from gofish._native import View

Bot = str | Callable[[View], tuple[int, str]]
"""A built-in bot's name, or a function from a view to an ask."""


class Ask(NamedTuple):
    """A move: the seat that is asked, and the rank, from "2" to "10", "J", "Q", "K" and "A"."""

    target: int
    rank: str


class IllegalAsk(ValueError):
    """The rules forbid the ask. The game is as it was."""


class Advice(NamedTuple):
    """An ask, judged by what the asker knew then. Each percent is a chance of a hit."""

    percent: int
    expert: Ask
    expert_percent: int
    lines: list[str]


class ReviewStep(NamedTuple):
    """One ask by `seat`, with the table just before it. `lines` call seat 0 Player 1."""

    seat: int
    ask: Ask
    hands: list[list[str]]
    books: list[list[str]]
    pool_size: int
    lines: list[str]
    advice: Advice | None


class AskCost(NamedTuple):
    """What the ask at `position` in a game cost, by playouts from what `seat` knew then.

    `cost` is the share of the wins after `best`, less the share after `ask`.
    Luck can make it negative.
    """

    position: int
    seat: int
    ask: Ask
    kind: str
    pool_size: int
    best: Ask
    cost: float
