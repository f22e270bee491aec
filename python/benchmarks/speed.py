"""Decisions a second beside OpenSpiel's go_fish, each with an observation and a mask, on one core.

pip install "./python[pettingzoo]" open_spiel && python python/benchmarks/speed.py
"""

import random
import statistics
import time
from collections.abc import Callable

import numpy as np
import pyspiel

import gofish
from gofish.envs._gym import VectorEnv

ROUNDS = 5
MANY_GAMES = 16_384


def open_spiel() -> int:
    game, decisions = pyspiel.load_game("go_fish"), 0
    for _ in range(200):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                actions, chances = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(random.choices(actions, chances)[0])
                continue
            state.observation_tensor()
            state.legal_actions_mask()
            state.apply_action(random.choice(state.legal_actions()))
            decisions += 1
    return decisions


def one_game() -> int:
    decisions = 0
    for seed in range(2000):
        game = gofish.Game(seed=seed)
        while not game.is_over:
            game.observation()
            game.action_mask()
            game.ask(random.choice(game.legal_asks))
            decisions += 1
    return decisions


def pettingzoo() -> int:
    env, decisions = gofish.envs.aec(), 0
    for seed in range(1000):
        env.reset(seed=seed)
        for _ in env.agent_iter():
            seen, _, ended, _, _ = env.last()
            env.step(None if ended else random.choice(seen["action_mask"].nonzero()[0]))
            decisions += not ended
    return decisions


def vector() -> int:
    return decisions_in(gofish.envs.vector(1024, "random"))


def self_play() -> int:
    return decisions_in(gofish.envs.self_play(1024))


def decisions_in(env: VectorEnv) -> int:
    """Only the agent's decisions count: not a bot's, nor the steps that deal."""
    rng, decisions = np.random.default_rng(1), 0
    seen, _ = env.reset(seed=1)
    ended = np.zeros(1024, bool)
    noise = rng.integers(1, 128, (61, 1024, 13), np.int8)
    for step in range(1000):
        decisions += 1024 - int(ended.sum())
        actions = (seen["action_mask"] * noise[step % len(noise)]).argmax(axis=1)
        seen, _, ended, _, _ = env.step(actions)
    return decisions


def seconds_in_steps(threads: int) -> float:
    """Of many games, without the choosing of actions, which no thread of ours shares."""
    env, seconds = gofish.envs.vector(MANY_GAMES, "random", threads=threads), 0.0
    seen, _ = env.reset(seed=1)
    noise = np.random.default_rng(1).integers(1, 128, (7, MANY_GAMES, 13), np.int8)
    for step in range(200):
        actions = (seen["action_mask"] * noise[step % len(noise)]).argmax(axis=1)
        started = time.perf_counter()
        seen = env.step(actions)[0]
        seconds += time.perf_counter() - started
    return seconds


def per_second(work: Callable[[], int]) -> float:
    started = time.perf_counter()
    return work() / (time.perf_counter() - started)


def main() -> None:
    cases = (open_spiel, one_game, pettingzoo, vector, self_play)
    rounds = [[per_second(case) for case in cases] for _ in range(ROUNDS)]
    for index, case in enumerate(cases):
        rate = statistics.median(rates[index] for rates in rounds)
        ratio = statistics.median(rates[index] / rates[0] for rates in rounds)
        print(f"{case.__name__:<12}{rate:>12,.0f} a second {ratio:>8.1f} times OpenSpiel")
    gain = statistics.median(seconds_in_steps(1) / seconds_in_steps(2) for _ in range(ROUNDS))
    print(f"a step of {MANY_GAMES:,} games on two threads: {gain:.2f} times as fast as on one")


if __name__ == "__main__":
    main()
