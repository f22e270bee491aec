# Types alone. Each member's text is in the native module, where help() finds it.

from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias, final, overload

import numpy as np
from numpy.typing import NDArray

from gofish._values import Ask, AskCost, Bot, ReviewStep

__version__: str
RANKS: list[str]
BOTS: list[str]
SECRET_SEED_BITS: int

def file_name(names: Sequence[str], seed: int, game: int, seat: int) -> str: ...
def set_aside(folder: str, file_name: str, games: int) -> None: ...

@final
class Rules:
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
    kind: Literal["dealt", "turn", "refilled", "hit", "missed", "fished", "booked", "ended"]
    seat: int | None
    target: int | None
    rank: str | None
    cards: list[str]
    again: bool
    reason: str | None

@final
class View:
    rules: Rules
    seat: int
    turn: int | None
    hand: list[str]
    hand_sizes: list[int]
    books: list[list[str]]
    pool_size: int
    legal_asks: list[Ask]
    events: list[Event]
    key: bytes
    seed: int
    def belief(self) -> list[dict[str, float]]: ...
    def sample(self, seed: int | None = None, *, by_belief: bool = False) -> Game: ...
    def playouts(
        self,
        samples: int = 100,
        games_each: int = 64,
        seed: int | None = None,
        *,
        bot: str = "random",
    ) -> dict[Ask, float]: ...
    def bot_ask(self, bot: str) -> Ask: ...
    def observation(self) -> NDArray[np.float32]: ...
    def action_mask(self) -> NDArray[np.int8]: ...
    def ask_of(self, action: int) -> Ask: ...

@final
class Game:
    def __new__(
        cls, rules: Rules | str | None = None, *, seed: int | None = None, deck: Sequence[str] = ()
    ) -> Game: ...
    rules: Rules
    turn: int | None
    is_over: bool
    deck: list[str]
    winners: list[int]
    rewards: list[float]
    legal_asks: list[Ask]
    @overload
    def ask(self, ask: tuple[int, str], /) -> None: ...
    @overload
    def ask(self, target: int, rank: str, /) -> None: ...
    def step(self, action: int) -> None: ...
    def bot_ask(self, bot: str, seed: int | None = None) -> Ask: ...
    def view(self, seat: int | None = None) -> View: ...
    def events(self, seat: int | None = None) -> list[Event]: ...
    def sample(
        self, seat: int | None = None, seed: int | None = None, *, by_belief: bool = False
    ) -> Game: ...
    def playouts(
        self, games: int = 1000, seed: int | None = None, *, bot: str = "random"
    ) -> dict[Ask, float]: ...
    def observation(self, seat: int | None = None) -> NDArray[np.float32]: ...
    def action_mask(self, seat: int | None = None) -> NDArray[np.int8]: ...
    def review(self, seat: int | None = None) -> list[ReviewStep]: ...
    def ask_costs(self, seat: int | None = None, playouts: int | None = None) -> list[AskCost]: ...
    def copy(self) -> Game: ...
    def to_bytes(self) -> bytes: ...
    @classmethod
    def from_bytes(cls, data: bytes) -> Game: ...

@final
class Tally:
    def __new__(cls, numbers: Sequence[int]) -> Tally: ...
    @staticmethod
    def play(
        bots: Sequence[Bot],
        rules: Rules,
        seed: int,
        start: int,
        stop: int,
        keep: tuple[int, str],
    ) -> tuple[list[int], list[tuple[int, int, Game]]]: ...
    def totals(self) -> tuple[int, int, int]: ...
    def counts(self, player: int) -> tuple[int, int, int]: ...
    def share(self, player: int) -> float: ...
    def interval(self, player: int) -> tuple[float, float]: ...

_Function: TypeAlias = Callable[[View], tuple[int, str]]
_Observed: TypeAlias = tuple[NDArray[np.float32], NDArray[np.int8]]

@final
class Seat:
    def hear(self, line: str, bot: _Function) -> str | None: ...

@final
class Tables:
    def __new__(
        cls, count: int, rules: Rules, opponent: str | None, seat: int | None
    ) -> Tables: ...
    @staticmethod
    def for_self_play(count: int, rules: Rules) -> Tables: ...
    def seats_and_rewards(self) -> tuple[NDArray[np.int64], NDArray[np.float32]]: ...
    def reset(self, seeds: Sequence[int | None], opponent: _Function | None) -> _Observed: ...
    def observe(self) -> _Observed: ...
    def games(self) -> list[tuple[Game, int]]: ...
    def step(
        self, actions: NDArray[np.int64], opponent: _Function | None, threads: int
    ) -> tuple[_Observed, NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_]]: ...
