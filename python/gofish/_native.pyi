from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias, final, overload

import numpy as np
from numpy.typing import NDArray

from gofish._values import Ask

__version__: str
RANKS: list[str]
"""From "2" to "A"."""
BOTS: list[str]
"""The built-in bots, weakest first."""

@final
class Rules:
    """A preset, with any rule changed. The presets are classic, bicycle, pagat and pairs."""

    def __new__(
        cls,
        preset: str = "classic",
        players: int = 2,
        *,
        hand_size: int = ...,
        book_size: Literal[2, 4] = ...,
        again_after_hit: bool = ...,
        again_after_lucky_draw: bool = ...,
        again_after_book: bool = ...,
        pass_to: Literal["left", "asked"] = ...,
        empty_hand: Literal["draws_one", "ends_game"] = ...,
        ending: Literal["leader_uncatchable", "all_books", "pool_empty"] = ...,
    ) -> Rules: ...
    players: int
    hand_size: int
    book_size: int
    again_after_hit: bool
    again_after_lucky_draw: bool
    again_after_book: bool
    pass_to: str
    empty_hand: str
    ending: str
    observation_size: int
    action_count: int
    def to_dict(self) -> dict[str, int | bool | str]: ...

@final
class Event:
    """Something that happened, as one seat saw it. `str` gives a sentence."""

    kind: Literal["dealt", "turn", "refilled", "hit", "missed", "fished", "booked", "ended"]
    seat: int | None
    """Who acted."""
    target: int | None
    """Who was asked."""
    rank: str | None
    cards: list[str]
    """Those that moved, such as "10H"; none if they are hidden."""
    again: bool
    """A turn that the last ask earned, or a lucky draw."""
    reason: str | None
    """Why the game ended."""

@final
class View:
    """All that one seat knows at one moment. Nothing in it depends on a hidden card."""

    rules: Rules
    seat: int
    turn: int | None
    hand: list[str]
    hand_sizes: list[int]
    books: list[list[str]]
    """By seat, the rank of each book."""
    pool_size: int
    legal_asks: list[Ask]
    """Empty out of turn."""
    events: list[Event]
    seed: int
    """For a bot's own random choices, so that an evaluation repeats."""
    def belief(self) -> list[dict[str, float]]:
        """By seat and rank, the chance that it is held. Exactly 0 or 1 is certain."""
    def sample(self, seed: int | None = None) -> Game:
        """A whole game that this seat cannot tell from the real one, ready to be played on."""
    def playouts(
        self, samples: int = 100, games_each: int = 64, seed: int | None = None
    ) -> dict[Ask, float]:
        """Each legal ask's share of the wins when samples are played out at random.

        `samples * games_each` is from 1 to 1,000,000. It must be this seat's turn.
        """
    def bot_ask(self, bot: str) -> Ask:
        """What a built-in bot would ask in this seat."""
    def observation(self) -> NDArray[np.float32]: ...
    def action_mask(self) -> NDArray[np.int8]: ...
    def ask_of(self, action: int) -> Ask:
        """The ask that an environment's action stands for."""

@final
class Game:
    """A game with every hidden card; give a bot a `view`. A `seat` is by default the mover's."""

    def __new__(
        cls, rules: Rules | str | None = None, *, seed: int | None = None, deck: Sequence[str] = ()
    ) -> Game:
        """`deck` stacks cards on top of the shuffle. Seat 0 is dealt its whole hand first."""
    rules: Rules
    turn: int | None
    is_over: bool
    winners: list[int]
    rewards: list[float]
    """By seat. They are 0 until the end, and sum to 0; a sole winner gets 1."""
    legal_asks: list[Ask]
    @overload
    def ask(self, ask: tuple[int, str], /) -> None:
        """Plays the mover's ask, or raises `IllegalAsk`."""
    @overload
    def ask(self, target: int, rank: str, /) -> None: ...
    def step(self, action: int) -> None:
        """Plays the ask that an environment's action stands for."""
    def bot_ask(self, bot: str, seed: int | None = None) -> Ask:
        """What a built-in bot would ask in the mover's place. It does not play it."""
    def view(self, seat: int | None = None) -> View: ...
    def events(self, seat: int | None = None) -> list[Event]: ...
    def sample(self, seat: int | None = None, seed: int | None = None) -> Game: ...
    def playouts(self, games: int = 1000, seed: int | None = None) -> dict[Ask, float]:
        """As `View.playouts`, but with every hidden card where it really is."""
    def observation(self, seat: int | None = None) -> NDArray[np.float32]: ...
    def action_mask(self, seat: int | None = None) -> NDArray[np.int8]: ...
    def copy(self) -> Game: ...
    def to_bytes(self) -> bytes:
        """The saved-game format, which C and Rust read too."""
    @classmethod
    def from_bytes(cls, data: bytes) -> Game: ...

@final
class Tally:
    def __new__(cls, numbers: Sequence[int]) -> Tally: ...
    @staticmethod
    def play(
        bots: Sequence[str | Callable[[View], tuple[int, str]]],
        rules: Rules,
        seed: int,
        start: int,
        stop: int,
    ) -> list[int]: ...
    def totals(self) -> tuple[int, int, int]: ...
    def counts(self, player: int) -> tuple[int, int, int]: ...
    def share(self, player: int) -> float: ...
    def interval(self, player: int) -> tuple[float, float]: ...

_Observed: TypeAlias = tuple[NDArray[np.float32], NDArray[np.int8]]

@final
class Tables:
    def __new__(cls, count: int, rules: Rules, opponent: str, seat: int | None) -> Tables: ...
    def reset(self, seeds: Sequence[int | None]) -> _Observed: ...
    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[_Observed, NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_]]: ...
