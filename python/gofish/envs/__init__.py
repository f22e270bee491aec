"""Environments for reinforcement learning. Each needs an extra, which is imported on first use."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from gofish._native import Rules

if TYPE_CHECKING:
    from gofish.envs._aec import AecEnv
    from gofish.envs._gym import GymEnv, VectorEnv

__all__ = ["aec", "gym", "vector"]


@contextmanager
def _extra(name: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ImportError(f"this environment needs {name}: pip install {name}") from error


def _rules(rules: Rules | str) -> Rules:
    return rules if isinstance(rules, Rules) else Rules(rules)


def aec(rules: Rules | str = "classic", *, render_mode: str | None = None) -> "AecEnv":
    """A PettingZoo environment, with an agent in every seat."""
    with _extra("pettingzoo"):
        from gofish.envs._aec import AecEnv
    return AecEnv(_rules(rules), render_mode)


def gym(
    opponent: str = "random", rules: Rules | str = "classic", *, seat: int | None = None
) -> "GymEnv":
    """A Gymnasium environment against a built-in bot. By default each game draws the agent's seat."""
    with _extra("gymnasium"):
        from gofish.envs._gym import GymEnv
    return GymEnv(opponent, _rules(rules), seat)


def vector(
    num_envs: int,
    opponent: str = "random",
    rules: Rules | str = "classic",
    *,
    seat: int | None = None,
) -> "VectorEnv":
    """Many of `gym`'s games, stepped in one native call without the GIL."""
    with _extra("gymnasium"):
        from gofish.envs._gym import VectorEnv
    return VectorEnv(num_envs, opponent, _rules(rules), seat)
