import copy
import pickle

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


def borrowed(view):
    return view.bot_ask("memory")


def trace(env, seen, steps=80):
    seen_so_far = []
    for _ in range(steps):
        seen, _, is_over, _, _ = env.step(first_legal(seen))
        seen_so_far.append(seen["observation"].tobytes())
        if is_over is True:
            seen, _ = env.reset()
    return seen_so_far


@pytest.mark.parametrize("opponent", [*gofish.BOTS, borrowed])
@pytest.mark.parametrize(
    "make", [gymnasium.make, lambda *id, **rest: gymnasium.make_vec(*id, 3, **rest)]
)
def test_a_copy_and_a_pickle_go_on_as_the_environment_does(make, opponent):
    env = make(envs.ID, opponent=opponent, rules=Rules("pagat", 3))
    seen, _ = copy.deepcopy(env).reset(seed=1)
    env.reset(seed=1)
    for _ in range(5):
        seen, *_ = env.step(first_legal(seen))
    twins = [copy.deepcopy(env), pickle.loads(pickle.dumps(env)), env]
    assert len({tuple(trace(twin, seen)) for twin in twins}) == 1


def test_even_a_shallow_copy_has_its_own_game():
    env = envs.gym()
    seen, _ = env.reset(seed=1)
    assert trace(copy.copy(env), seen) == trace(env, seen)


def test_masks_and_text():
    one, many = envs.gym(render_mode="ansi"), envs.vector(2, render_mode="ansi")
    for env in (one, many):
        seen, _ = env.reset(seed=1)
        assert (env.action_masks() == seen["action_mask"]).all()
    assert many.render()[0] == one.render() and "agent: " in one.render()


@pytest.mark.parametrize("seed", [7, 2**70, [5, 2**64], (1, None), np.array([3, 4])])
def test_a_vector_takes_the_seeds_of_gymnasiums_own(seed):
    theirs = gymnasium.vector.SyncVectorEnv([envs.gym] * 2)
    plain = seed.tolist() if isinstance(seed, np.ndarray) else seed
    ours, expected = envs.vector(2).reset(seed=seed)[0], theirs.reset(seed=plain)[0]
    assert (ours["observation"][0] == expected["observation"][0]).all()


def test_an_opponent_that_raises_moves_no_game():
    faults = []

    def fickle(view):
        if faults:
            raise faults.pop()
        return borrowed(view)

    env, twin = envs.vector(8, fickle), envs.vector(8, borrowed)
    seen, _ = env.reset(seed=1)
    twin.reset(seed=1)
    faults.append(KeyError())
    with pytest.raises(KeyError):
        env.step(first_legal(seen))
    assert trace(env, seen) == trace(twin, seen)


@pytest.mark.parametrize("opponent", ["random", "memory", "expert"])
@pytest.mark.parametrize("rules", RULES)
def test_threads_change_no_result(opponent, rules):
    def run(threads):
        env = pickle.loads(pickle.dumps(envs.vector(53, opponent, rules, threads=threads)))
        seen, _ = env.reset(seed=1)
        for step in range(60):
            actions = first_legal(seen)
            actions[step % 53] = 0
            seen, rewards, ended, _, info = env.step(actions)
            parts = (*seen.values(), rewards, ended, *info.values())
            yield [part.tobytes() for part in parts]

    assert list(run(1)) == list(run(2)) == list(run(7))


@pytest.mark.parametrize(
    ("opponent", "threads", "cause"),
    [
        ("random", 0, "from 1 to 256"),
        ("random", 257, "from 1 to 256"),
        ("random", "2", "threads is"),
        (print, 2, "the GIL"),
    ],
)
def test_threads_that_cannot_be_had_are_refused(opponent, threads, cause):
    with pytest.raises(ValueError, match=cause):
        envs.vector(4, opponent, threads=threads)


@pytest.mark.parametrize("rules", RULES)
def test_self_play_shows_each_mover_its_own_game_and_rewards_every_seat(rules):
    env, finished = envs.self_play(5, rules), 0
    seen, info = env.reset(seed=1)
    rng = np.random.default_rng(1)
    for step in range(300):
        games = [game for game, _ in env._games.tables.games()]
        for row, game in enumerate(games):
            if not game.is_over:
                assert info["seat"][row] == game.turn
                assert (seen["observation"][row] == game.observation()).all()
                assert (seen["action_mask"][row] == game.action_mask()).all()
        if step == 20:
            env = pickle.loads(pickle.dumps(env))
        actions = (seen["action_mask"] * (1 + rng.random(seen["action_mask"].shape))).argmax(axis=1)
        seen, rewards, ended, _, info = env.step(actions)
        for row, game in enumerate(games):
            was_over = game.is_over
            if not was_over:
                game.step(actions[row])
            assert ended[row] == (game.is_over and not was_over)
            assert list(rewards[row]) == (game.rewards if ended[row] else [0] * rules.players)
        finished += ended.sum()
    assert finished >= 5


def test_an_illegal_action_in_self_play_costs_only_its_seat():
    env = envs.self_play(1)
    seen, _ = env.reset(seed=1)
    _, rewards, ended, _, info = env.step(seen["action_mask"].argmin(axis=1))
    assert rewards.tolist() == [[-1, 0]] and ended[0] and info["illegal"][0]


def test_an_unknown_render_mode_is_the_error_on_which_stable_baselines_tries_again():
    with pytest.raises(TypeError, match="rgb_array"):
        gymnasium.make(envs.ID, render_mode="rgb_array")


def test_the_state_has_every_hand():
    env = envs.aec(Rules("pagat", 3))
    assert env.state_space.contains(env.state())
    assert (env.state().reshape(3, -1)[:, :13].sum(axis=1) * 4 == env.game.view(0).hand_sizes).all()


@pytest.mark.parametrize("mask", [[0, 1, 2, 3], [True], [True, False, True, True]])
def test_a_reset_mask_that_cannot_be_meant_is_refused(mask):
    with pytest.raises(ValueError, match="reset_mask"):
        gofish.envs.self_play(4).reset(options={"reset_mask": mask})
