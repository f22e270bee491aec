"""Rating a bot over many games."""

import itertools
import operator
import os
import secrets
import time
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Executor, Future
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from tqdm.auto import tqdm

from gofish._native import SECRET_SEED_BITS, Game, Rules, Tally, file_name, set_aside
from gofish._values import Bot, ReviewStep

# A game's number, the first player's seat, and the game.
_Kept = tuple[int, int, Game]
_Part = tuple[list[int], list[_Kept]]

MOST_GAMES = 10**12
# Every number of players divides it, so no deal is split between two tasks.
GAMES_A_UNIT = 60
# A task of this many units is over in a moment, so that Ctrl-C is quick and the bar moves.
MOST_UNITS_A_TASK = 50
TASKS_WANTED = 200
# Enough to keep a cluster busy, without queueing the whole of a long run.
TASKS_IN_FLIGHT = 1024


@dataclass(frozen=True)
class PlayerResult:
    """One player's figures. `wins` are alone; a tie splits its win in `win_share`."""

    name: str
    win_share: float
    interval_95: tuple[float, float]
    wins: int
    ties: int
    books: int
    mean_books: float


@dataclass(frozen=True)
class KeptGame:
    """Game `number` of an evaluation, in which the first player had `seat`."""

    number: int
    seat: int
    game: Game

    def review(self) -> list[ReviewStep]:
        """Each ask with every hand, and the expert's advice on the first player's."""
        return self.game.review(self.seat)


@dataclass(frozen=True)
class Evaluation(PlayerResult):
    """The first player's figures, the run's, and each player's."""

    games: int
    tied_games: int
    asks: int
    asks_per_game: float
    rules: Rules
    seed: int
    seconds: float
    games_per_second: float
    players: tuple[PlayerResult, ...]
    kept: tuple[KeptGame, ...] = field(default=(), hash=False)

    def save_games(self, folder: str | os.PathLike[str]) -> list[Path]:
        """Writes each kept game into `folder`, for `gofish review`, and gives the paths.

        Games that an earlier run kept there, of the same players and seed, move to a subfolder.
        """
        Path(folder).mkdir(parents=True, exist_ok=True)
        names = [player.name for player in self.players]
        set_aside(os.fspath(folder), file_name(names, self.seed, 0, 0), self.games)
        paths = [Path(folder, file_name(names, self.seed, it.number, it.seat)) for it in self.kept]
        for path, kept in zip(paths, self.kept, strict=True):
            path.write_bytes(kept.game.to_bytes())
        return paths

    def __str__(self) -> str:
        low, high = self.interval_95
        rivals = ", ".join(player.name for player in self.players[1:])
        return (
            f"{self.name} wins {self.win_share:.2%} of {self.games:,} games against {rivals}"
            f" (95% interval {low:.2%} to {high:.2%}, seed {self.seed})"
        )


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped an evaluation. `result` has its first games."""

    def __init__(self, result: Evaluation) -> None:
        super().__init__(result)
        self.result = result


def evaluate(
    bot: Bot,
    *opponents: Bot,
    games: int = 10_000,
    seed: int | None = None,
    rules: Rules | str = "classic",
    executor: Executor | None = None,
    progress: bool = True,
    keep: int = 0,
    keep_which: str = "lost",
) -> Evaluation:
    """Plays `bot` against one to five opponents, by default the expert, as `gofish sim` does.

    With an `executor` the games are spread over it. The result is the same, provided that each
    bot's ask depends on its view alone; `view.seed` is there for random choices.

    The result's `kept` has the first `keep` games that `bot` "lost" or "won", or of "any" kind.
    """
    bots = (bot, *(opponents or ("expert",)))
    if isinstance(rules, str):
        rules = Rules(rules, players=len(bots))
    if not 1 <= operator.index(games) <= MOST_GAMES:
        raise ValueError(f"games is from 1 to {MOST_GAMES:,}, not {games}")
    if seed is None:
        # 32 bits are easier to type again, but a bot could try them all.
        seed = secrets.randbits(SECRET_SEED_BITS if any(map(callable, bots)) else 32)
    # Playing no games checks every argument here, rather than in some worker.
    sums, kept = Tally.play(bots, rules, seed, 0, 0, (keep, keep_which))
    started = time.perf_counter()
    try:
        with (
            tqdm(total=games, unit="game", leave=False, disable=None if progress else True) as bar,
            closing(_parts(bots, rules, seed, games, (keep, keep_which), executor)) as parts,
        ):
            for part, more_games in parts:
                kept += more_games[: keep - len(kept)]
                sums = [total + more for total, more in zip(sums, part, strict=True)]
                bar.update(part[0])
    except KeyboardInterrupt:
        raise Interrupted(_result(bots, rules, seed, sums, kept, started)) from None
    return _result(bots, rules, seed, sums, kept, started)


def _play(
    bots: Sequence[Bot], rules: Rules, seed: int, start: int, stop: int, keep: tuple[int, str]
) -> _Part:
    return Tally.play(bots, rules, seed, start, stop, keep)


def _parts(
    bots: Sequence[Bot],
    rules: Rules,
    seed: int,
    games: int,
    keep: tuple[int, str],
    executor: Executor | None,
) -> Generator[_Part, None, None]:
    """Each task's sums, in order, so that a stopped run has played its first games."""
    size = GAMES_A_UNIT * min(max(games // (GAMES_A_UNIT * TASKS_WANTED), 1), MOST_UNITS_A_TASK)
    tasks = (
        (bots, rules, seed, start, min(start + size, games), keep)
        for start in range(0, games, size)
    )
    if executor is None:
        yield from itertools.starmap(_play, tasks)
        return
    pending: deque[Future[_Part]] = deque()
    try:
        for task in tasks:
            pending.append(executor.submit(_play, *task))
            if len(pending) == TASKS_IN_FLIGHT:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def _result(
    bots: Sequence[Bot], rules: Rules, seed: int, sums: list[int], kept: list[_Kept], started: float
) -> Evaluation:
    seconds = time.perf_counter() - started
    tally = Tally(sums)
    games, tied_games, asks = tally.totals()
    players = []
    for number, bot in enumerate(bots):
        wins, ties, books = tally.counts(number)
        name = bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)
        share, interval = tally.share(number), tally.interval(number)
        players.append(
            PlayerResult(name, share, interval, wins, ties, books, books / max(games, 1))
        )
    return Evaluation(
        **vars(players[0]),
        games=games,
        tied_games=tied_games,
        asks=asks,
        asks_per_game=asks / max(games, 1),
        rules=rules,
        seed=seed,
        seconds=seconds,
        games_per_second=games / seconds,
        players=tuple(players),
        kept=tuple(itertools.starmap(KeptGame, kept)),
    )
