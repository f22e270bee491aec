"""The spaces that every environment shares."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from gofish._native import Rules

Observation = dict[str, NDArray[Any]]


def observation_space(rules: Rules) -> spaces.Space[Any]:
    return spaces.Dict(
        observation=spaces.Box(0.0, 1.0, (rules.observation_size,), np.float32),
        action_mask=spaces.Box(0, 1, (rules.action_count,), np.int8),
    )


def action_space(rules: Rules) -> spaces.Space[Any]:
    return spaces.Discrete(rules.action_count)
