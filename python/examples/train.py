"""Trains a small policy against `memory` and against itself, in NumPy alone.

The method is REINFORCE with a learned baseline.
It saves the policy, and with `--serve` plays a saved one. The package's README has the commands.

One little network scores each rank from that rank's numbers and the table's, so that what it learns
of kings it knows of twos.
"""

import argparse
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import gofish

Array = NDArray[Any]

GAMES_AT_ONCE = 2048
# The first lessons are self-play. The rest are against `memory`, by which the policy is rated.
SELF_PLAY_SHARE = 0.2
STEPS_A_LESSON = 16
HIDDEN = 24
FEATURES = 24
LEARNING_RATE = 0.03
# A book is a step towards winning, and is rewarded long before the win is.
BOOK_REWARD = 1.0
# How much of the later rewards an ask answers for, with each step.
TRACE = 0.9


def features(observations: Array) -> Array:
    """For each game and rank; the package's README gives the layout of an observation."""
    hand, my_shown, my_draws, their_shown, their_draws = (
        observations[:, start : start + 13] for start in (0, 28, 41, 56, 69)
    )
    held, is_secret, is_sure = hand * 4, my_shown == 0, their_shown > 0
    columns = [
        *(
            (held == n) & secret & sure
            for n in (1, 2, 3)
            for secret in (is_secret, ~is_secret)
            for sure in (is_sure, ~is_sure)
        ),
        *(their_draws * 8 == draws for draws in (0, 1, 2)),
        their_draws,
        my_draws,
        my_shown,
        their_shown,
        held == 0,
    ]
    table = observations[:, [26, 54, 82]] * 2
    lead = book_lead(observations)[:, None] / 3
    shared = np.broadcast_to(np.hstack([table, lead])[:, None], (len(hand), 13, 4))
    return np.concatenate([np.stack(columns, axis=2), shared], axis=2, dtype=np.float32)


def book_lead(observations: Array) -> Array:
    lead: Array = observations[:, 55] - observations[:, 83]
    return lead * 13


class Policy:
    """Each rank's hidden units give its score, and their mean over the ranks gives the baseline."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.first = rng.normal(0, 0.4, (FEATURES, HIDDEN)).astype(np.float32)
        self.heads = np.zeros((HIDDEN, 2), np.float32)

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez(file, first=self.first, heads=self.heads)

    @classmethod
    def load(cls, path: Path) -> "Policy":
        policy = cls(np.random.default_rng(0))
        with np.load(path) as saved:
            policy.first, policy.heads = saved["first"], saved["heads"]
        return policy

    def think(self, inputs: Array, mask: Array) -> tuple[Array, Array, Array]:
        """The hidden units, each action's probability, and the baseline."""
        hidden = np.maximum(inputs.reshape(-1, FEATURES) @ self.first, 0)
        outputs = (hidden @ self.heads).reshape(-1, 13, 2)
        scores = np.where(mask == 1, outputs[..., 0], -1e9)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return hidden, odds / odds.sum(axis=1, keepdims=True), outputs[..., 1].mean(axis=1)

    def gradients(self, inputs: Array, hidden: Array, slopes: Array) -> list[Array]:
        slopes = slopes.reshape(-1, 2)
        inner = (slopes @ self.heads.T) * (hidden > 0)
        return [inputs.reshape(-1, FEATURES).T @ inner, hidden.T @ slopes]

    def __call__(self, view: gofish.View) -> gofish.Ask:
        _, chances, _ = self.think(features(view.observation()[None]), view.action_mask()[None])
        return view.ask_of(int(chances.argmax()))


class Adam:
    def __init__(self, weights: list[Array]) -> None:
        self.weights, self.steps = weights, 0
        self.means = [np.zeros_like(layer) for layer in weights]
        self.squares = [np.zeros_like(layer) for layer in weights]

    def climb(self, gradients: list[Array], rate: float) -> None:
        self.steps += 1
        for layer, mean, square, gradient in zip(
            self.weights, self.means, self.squares, gradients, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            spread = np.sqrt(square / (1 - 0.99**self.steps)) + 1e-8
            layer += rate * mean / (1 - 0.9**self.steps) / spread


class Games:
    """A batch of games, against `memory` or of self-play."""

    def __init__(self, is_self_play: bool, seed: int) -> None:
        self.env = (
            gofish.envs.self_play(GAMES_AT_ONCE)
            if is_self_play
            else gofish.envs.vector(GAMES_AT_ONCE, "memory")
        )
        self.seen, info = self.env.reset(seed=seed)
        self.seats = info.get("seat")
        self.is_over = np.zeros(GAMES_AT_ONCE, bool)

    def step(self, actions: Array) -> tuple[Array, Array]:
        """The asker's rewards, and what the value of each next row counts for.

        That is 0 after the end, and -1 where the other seat is to move: its gain is our loss.
        """
        lead, askers = book_lead(self.seen["observation"]), self.seats
        self.seen, rewards, self.is_over, _, info = self.env.step(actions)
        signs = np.ones(GAMES_AT_ONCE, np.float32)
        if askers is not None:
            self.seats = info["seat"]
            rewards = rewards[np.arange(GAMES_AT_ONCE), askers]
            signs[self.seats != askers] = -1
        rewards += BOOK_REWARD * (signs * book_lead(self.seen["observation"]) - lead)
        return rewards, signs * ~self.is_over


def train(lessons: int, seed: int) -> Policy:
    rng = np.random.default_rng(seed)
    policy = Policy(rng)
    optimiser = Adam([policy.first, policy.heads])
    games = Games(True, seed)
    for lesson in range(lessons):
        if lesson == int(SELF_PLAY_SHARE * lessons):
            games = Games(False, seed + GAMES_AT_ONCE)
        steps = []
        for _ in range(STEPS_A_LESSON):
            inputs, dealt = features(games.seen["observation"]), games.is_over
            hidden, chances, baseline = policy.think(inputs, games.seen["action_mask"])
            actions = (chances / rng.exponential(size=chances.shape)).argmax(axis=1)
            steps.append((inputs, hidden, chances, baseline, actions, dealt, *games.step(actions)))
        inputs = features(games.seen["observation"])
        _, _, later_baseline = policy.think(inputs, games.seen["action_mask"])
        advantage = np.zeros(GAMES_AT_ONCE, np.float32)
        totals = [np.zeros_like(layer) for layer in optimiser.weights]
        for inputs, hidden, chances, baseline, actions, dealt, rewards, weights in reversed(steps):
            future = weights * (later_baseline + TRACE * advantage)
            # The step after a game's end only deals the next, and teaches nothing.
            advantage = (rewards + future - baseline) * ~dealt
            later_baseline = baseline
            towards_action = np.eye(13, dtype=np.float32)[actions] - chances
            slopes = np.stack([towards_action, np.full_like(chances, 0.5 / 13)], axis=2)
            for total, gradient in zip(
                totals,
                policy.gradients(inputs, hidden, slopes * advantage[:, None, None]),
                strict=True,
            ):
                total += gradient
        optimiser.climb(totals, LEARNING_RATE * (1 - lesson / lessons))
    return policy


def main() -> None:
    parser = argparse.ArgumentParser(description="Train a policy that beats `memory`.")
    parser.add_argument("--lessons", type=int, default=600)
    parser.add_argument("--games", type=int, default=20_000, help="for rating the result")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--save", type=Path, default=Path("policy.npz"), metavar="FILE")
    parser.add_argument("--serve", type=Path, metavar="FILE", help="play it in the arena instead")
    options = parser.parse_args()
    if options.serve:
        gofish.serve(Policy.load(options.serve))
        return
    if not options.save.parent.is_dir():
        parser.error(f"there is no folder {options.save.parent} to save in")
    policy = train(options.lessons, options.seed)
    policy.save(options.save)
    print(gofish.evaluate(policy, "memory", games=options.games, seed=options.seed))


if __name__ == "__main__":
    main()
