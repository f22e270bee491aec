"""The plain values that the native module hands out and raises."""

from typing import NamedTuple


class Ask(NamedTuple):
    """A move: the seat that is asked, and the rank, from "2" to "10", "J", "Q", "K" and "A"."""

    target: int
    rank: str


class IllegalAsk(ValueError):
    """The rules forbid the ask. The game is as it was."""
