"""A Python bot as a program of the arena."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout

from gofish._native import Seat, View


def serve(bot: Callable[[View], tuple[int, str]]) -> None:
    """Plays `bot` over the standard streams, for `gofish sim` or `--opponent`, until the input ends.

    For a seed it plays the same games as under `evaluate`. What it prints goes to standard error.
    """
    if not callable(bot):
        raise TypeError(f"a bot to serve is a function of a view, not {bot!r}")
    if sys.stdin.isatty():
        print(
            'This waits for the arena. Try: gofish sim --players "python FILE,memory"',
            file=sys.stderr,
        )
    seat, answers = Seat(), sys.stdout
    with redirect_stdout(sys.stderr):
        for line in sys.stdin:
            answer = seat.hear(line, bot)
            if answer is not None:
                print(answer, file=answers, flush=True)
