import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import gofish
from gofish import Rules, envs

RULES = [Rules(), Rules("pagat", 3), Rules("pairs", 6)]


def first_legal(seen):
    return seen["action_mask"].argmax(axis=-1)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("rules", RULES)
def test_the_libraries_own_checks_pass(rules):
    api_test(envs.aec(rules), num_cycles=300)
    seed_test(lambda: envs.aec(rules))
    check_env(envs.gym("memory", rules))


def test_the_observation_is_laid_out_as_documented():
    game = gofish.Game(
        deck=[
            "2C",
            "2D",
            "3C",
            "4C",
            "5C",
            "6C",
            "7C",
            "2H",
            "9D",
            "9H",
            "10D",
            "JD",
            "QD",
            "KD",
            "AS",
        ]
    )
    game.ask(1, "2")
    game.ask(1, "3")
    seen = game.observation(1)
    assert seen.shape == (84,) and seen.dtype == np.float32
    assert list(seen[:13] * 4) == [0, 0, 0, 0, 0, 0, 0, 2, 1, 1, 1, 1, 0]
    assert list(seen[26:28] * 52) == pytest.approx([37, 52])
    assert list(seen[41:44] * 8) == [0, 0, 7], "asked for twos and threes, and not drawn since"
    assert list(seen[56:59] * 4) == [2, 1, 0], "the other seat has shown two twos and a three"
    assert list(seen[[54, 82]] * 52) == pytest.approx([6, 9])
    mask = game.action_mask()
    assert mask.dtype == np.int8
    assert [game.view().ask_of(action) for action in mask.nonzero()[0]] == game.legal_asks


def test_a_vector_plays_the_games_of_single_environments_and_resets_on_the_next_step():
    many, singles = envs.vector(4, "memory"), [envs.gym("memory") for _ in range(4)]
    seen, _ = many.reset(seed=10)
    alone = [env.reset(seed=10 + index)[0] for index, env in enumerate(singles)]
    ended = np.zeros(4, bool)
    for _ in range(300):
        was_over = ended
        seen, rewards, ended, truncated, _ = many.step(np.where(was_over, 99, first_legal(seen)))
        assert seen in many.observation_space and not truncated.any()
        assert not (ended & was_over).any() and list(abs(rewards)) == list(ended)
        assert (seen["observation"][was_over, 26] > 0.5).all(), "a new game's pool"
        for index in [index for index, last in enumerate(alone) if last is not None]:
            own, reward, is_over, _, _ = singles[index].step(first_legal(alone[index]))
            assert (own["observation"] == seen["observation"][index]).all()
            assert (reward, is_over) == (rewards[index], ended[index])
            alone[index] = None if is_over else own
    assert alone == [None] * 4


def test_gymnasiums_wrappers_count_the_episodes():
    env = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs.vector(8))
    seen, _ = env.reset(seed=1)
    for _ in range(200):
        seen, *_ = env.step(first_legal(seen))
    assert len(env.return_queue) > 20 and set(env.return_queue) == {-1, 1}


def test_an_illegal_action_loses_and_one_out_of_range_changes_nothing():
    env = envs.vector(2)
    seen, _ = env.reset(seed=1)
    legal = first_legal(seen)
    for bad in ([legal[0], 13], [1], [0.5, 1]):
        with pytest.raises(ValueError, match="action|whole number"):
            env.step(bad)
    same, _ = env.reset(options={"reset_mask": np.zeros(2, bool)})
    assert (same["observation"] == seen["observation"]).all()
    _, rewards, ended, _, info = env.step([legal[0], seen["action_mask"][1].argmin()])
    assert (list(rewards), list(ended), list(info["illegal"])) == ([0, -1], [0, 1], [0, 1])

    table = envs.aec()
    table.reset(seed=1)
    table.step(table.observe("player_0")["action_mask"].argmin())
    assert table.rewards == {"player_0": -1, "player_1": 0} and all(table.terminations.values())
