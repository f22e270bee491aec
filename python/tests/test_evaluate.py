import os
import random
import signal
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster

import gofish


def any_ask(view):
    return random.Random(view.seed).choice(view.legal_asks)


def rate(executor=None):
    return gofish.evaluate(any_ask, "memory", any_ask, games=700, seed=3, executor=executor).players


def test_built_in_bots_give_the_simulators_figures():
    result = gofish.evaluate("memory", "random", games=20_000, seed=7)
    assert result.interval_95[0] < 0.597 < result.interval_95[1]
    assert result.wins + result.players[1].wins == result.games == 20_000
    assert result.asks_per_game == pytest.approx(52.1, abs=0.3)


def test_a_python_bot_plays_on_either_side():
    def borrowed(view):
        return view.bot_ask("memory")

    assert gofish.evaluate(borrowed, "random", games=3000, seed=1).win_share > 0.56
    assert gofish.evaluate("expert", any_ask, games=1000, seed=1).win_share > 0.64


@pytest.mark.parametrize("kind", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_an_executor_gives_the_same_result(kind):
    with kind(2) as executor:
        assert rate(executor) == rate()


def test_a_local_dask_cluster_gives_the_same_result():
    settings = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1"}
    with LocalCluster(**settings, dashboard_address=None) as cluster, Client(cluster) as client:
        assert rate(client.get_executor()) == rate()


def test_ctrl_c_stops_it_and_keeps_the_first_games(request):
    # A shell starts a background job with SIGINT ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(gofish.Interrupted) as stopped:
        gofish.evaluate("memory", "random", games=10**8, seed=1)
    part = stopped.value.result
    assert part.players == gofish.evaluate("memory", "random", games=part.games, seed=1).players


@pytest.mark.parametrize(
    ("bot", "options", "error", "cause"),
    [
        (lambda view: 1 / 0, {}, ZeroDivisionError, "division"),
        (lambda view: (view.seat, "2"), {}, gofish.IllegalAsk, "in game 0"),
        (lambda view: None, {}, TypeError, "an ask is"),
        ("shark", {}, ValueError, "the bots are"),
        (7, {}, TypeError, "a bot is"),
        ("random", {"keep": -1}, ValueError, "keep is from 0"),
        ("random", {"keep_which": "drawn"}, ValueError, "lost, won and any"),
        ("random", {"games": 0}, ValueError, "games is from 1"),
        ("random", {"rules": gofish.Rules(players=3)}, ValueError, "seat 3 players"),
    ],
)
def test_a_fault_is_raised_with_its_cause(bot, options, error, cause):
    with pytest.raises(error, match=cause):
        gofish.evaluate(bot, "random", **options)


def test_no_hand_comes_twice_where_a_function_plays():
    hands = set()

    def remembering(view):
        dealt = [event for event in view.events if event.kind == "dealt"]
        hands.add(tuple(card for event in dealt for card in event.cards))
        return view.legal_asks[0]

    gofish.evaluate(remembering, remembering, games=100, seed=1)
    assert len(hands) == 200


@pytest.mark.parametrize("bot", ["memory", any_ask])
def test_the_first_lost_games_are_kept_with_or_without_an_executor(bot):
    alone = gofish.evaluate(bot, "random", games=300, seed=2, keep=40)
    with ProcessPoolExecutor(2) as executor:
        spread = gofish.evaluate(bot, "random", games=300, seed=2, keep=40, executor=executor)
    assert alone.kept == spread.kept
    assert not any(kept.seat in kept.game.winners for kept in alone.kept)
    up_to_the_last = gofish.evaluate(bot, "random", games=alone.kept[-1].number + 1, seed=2)
    assert up_to_the_last.players[1].wins == 40
