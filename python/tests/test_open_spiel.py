import random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import ismcts, mcts

import gofish.open_spiel  # noqa: F401


def play(state, choose, asks):
    rng = random.Random(1)
    while not state.is_terminal() and len(state.history()) < 52 + asks:
        action = rng.choice(state.legal_actions()) if state.is_chance_node() else choose(state)
        assert action in state.legal_actions()
        state.apply_action(action)
    return state


@pytest.mark.parametrize("name", ["gofish", "gofish(rules=pairs,players=3)"])
def test_open_spiels_own_checks_pass(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=2, serialize=True, verbose=False)


def test_a_resampled_state_differs_only_in_what_the_player_cannot_see():
    start = pyspiel.load_game("gofish(players=3)").new_initial_state()
    state = play(start, lambda it: it.legal_actions()[0], 12)
    other = state.resample_from_infostate(1, random.Random(2).random)
    assert other.information_state_string(1) == state.information_state_string(1)
    assert other.information_state_string(0) != state.information_state_string(0)


def test_ismcts_plays_a_whole_game():
    game, rng = pyspiel.load_game("gofish"), np.random.RandomState(1)
    evaluator = mcts.RandomRolloutEvaluator(random_state=rng)
    bot = ismcts.ISMCTSBot(game, evaluator, uct_c=1.0, max_simulations=6, random_state=rng)
    assert sorted(play(game.new_initial_state(), bot.step, 1000).returns()) == [-1, 1]
