"""Environments for reinforcement learning. Each needs an extra: gymnasium, or pettingzoo."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING

from gofish._native import Rules
from gofish._values import Bot

if TYPE_CHECKING:
    from gofish.envs._aec import AecEnv
    from gofish.envs._gym import GymEnv, VectorEnv
    from gofish.envs._self_play import SelfPlayEnv

__all__ = ["ID", "aec", "gym", "self_play", "vector"]

ID = "GoFish-v0"
"""What `gymnasium.make` and `make_vec` know `gym` and `vector` by."""


@contextmanager
def _extra(name: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ImportError(f"this environment needs {name}: pip install {name}") from error


def _rules(rules: Rules | str) -> Rules:
    if not isinstance(rules, Rules | str):
        raise TypeError(f"rules is a preset's name or a gofish.Rules, not {rules!r}")
    return rules if isinstance(rules, Rules) else Rules(rules)


def aec(rules: Rules | str = "classic", *, render_mode: str | None = None) -> "AecEnv":
    """A PettingZoo environment, with an agent in every seat."""
    with _extra("pettingzoo"):
        from gofish.envs._aec import AecEnv
    return AecEnv(_rules(rules), render_mode)


def gym(
    opponent: Bot = "random",
    rules: Rules | str = "classic",
    *,
    seat: int | None = None,
    render_mode: str | None = None,
) -> "GymEnv":
    """A Gymnasium environment against a bot. By default each game draws the agent's seat."""
    with _extra("gymnasium"):
        from gofish.envs._gym import GymEnv
    return GymEnv(opponent, _rules(rules), seat, render_mode)


def vector(
    num_envs: int,
    opponent: Bot = "random",
    rules: Rules | str = "classic",
    *,
    seat: int | None = None,
    render_mode: str | None = None,
    threads: int = 1,
) -> "VectorEnv":
    """Many of `gym`'s games, stepped in one native call.

    Against a built-in bot it needs no GIL, and `threads` share each step with the same results.
    """
    with _extra("gymnasium"):
        from gofish.envs._gym import VectorEnv
    return VectorEnv(num_envs, opponent, _rules(rules), seat, render_mode, threads)


def self_play(
    num_envs: int,
    rules: Rules | str = "classic",
    *,
    render_mode: str | None = None,
    threads: int = 1,
) -> "SelfPlayEnv":
    """Many games in which one step makes the next ask in each, whichever seat is to move."""
    with _extra("gymnasium"):
        from gofish.envs._self_play import SelfPlayEnv
    return SelfPlayEnv(num_envs, _rules(rules), render_mode, threads)


if find_spec("gymnasium"):
    import gymnasium

    gymnasium.register(ID, entry_point="gofish.envs:gym", vector_entry_point="gofish.envs:vector")
