import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import gofish

FORMATS = Path(__file__).parents[2] / "tests/fixtures/formats"


def test_released_pickles_open_whole():
    stored = pickle.loads((FORMATS / "python-1.pickle").read_bytes())
    game = gofish.Game(gofish.Rules("bicycle", players=3), seed=1)
    for _ in range(10):
        game.ask(game.bot_ask("memory", seed=1))
    evaluation = stored.pop("evaluation")
    assert stored == {
        "game": game,
        "rules": game.rules,
        "view": game.view(0),
        "events": game.events(0),
        "ask": game.legal_asks[0],
    }
    assert evaluation.players == gofish.evaluate("memory", "random", games=100, seed=9).players
    assert evaluation.kept == ()


@pytest.mark.parametrize("kind", [gofish.Game, gofish.View, gofish.Event, gofish.Rules])
def test_help_has_a_text_for_each_member(kind):
    members = [kind, *(getattr(kind, name) for name in dir(kind) if not name.startswith("_"))]
    assert len(members) > 7 and [member for member in members if not member.__doc__] == []


@pytest.mark.parametrize("length", [53, 10**12, 2**62])
def test_an_endless_argument_is_refused(length):
    env = gofish.envs.vector(2)
    env.reset()
    for call in (lambda it: gofish.Game(deck=it), lambda it: env.reset(seed=it), env.step):
        with pytest.raises(ValueError, match="expected"):
            call(range(length))


def test_threads_share_a_game(request):
    before = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    request.addfinalizer(lambda: sys.setswitchinterval(before))
    game = gofish.Game(seed=1)
    calls = [lambda: game.bot_ask("memory"), game.view, game.sample, game.observation]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda call: call(), calls * 500))
    assert set(results[::4]) <= set(game.legal_asks) and results[-3] == game.view()
