import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import gofish

ROOT = Path(__file__).parents[2]
GOFISH = os.environ.get("GOFISH", ROOT / "target/debug/gofish")

BOT = """
import random
import gofish

def curious(view):
    print("thinking")
    belief, seen = view.belief(), view.observation()
    pool = view.sample(view.seed).view().pool_size
    told = sum(event.again for event in view.events)
    chance = random.Random(f"{view.seed} {pool} {told} {seen.tolist()}")
    return max(view.legal_asks, key=lambda ask: belief[ask.target][ask.rank] + chance.random())

if __name__ == "__main__":
    gofish.serve(curious)
"""


def run(*arguments, folder):
    return subprocess.run(arguments, cwd=folder, check=True, capture_output=True, text=True).stdout


@pytest.mark.parametrize(("rules", "rivals"), [("classic", ["expert"]), ("pairs", ["memory"] * 2)])
def test_a_served_bot_plays_and_loses_the_games_of_evaluate(tmp_path, rules, rivals):
    (tmp_path / "bot.py").write_text(BOT)
    names = {"__name__": "bot"}
    exec(BOT, names)  # noqa: S102
    rated = gofish.evaluate(names["curious"], *rivals, games=70, seed=4, rules=rules, keep=10)
    players = ",".join([f"curious={sys.executable} bot.py", *rivals])
    options = f"--games 70 --seed 4 --rules {rules} --move-time 60000 --keep arena --json".split()
    served = json.loads(run(GOFISH, "sim", "--players", players, *options, folder=tmp_path))
    assert (served["asks"], served["players"][0]["forfeits"]) == (rated.asks, {})
    assert tuple(served["players"][0]["interval_95"]) == pytest.approx(rated.interval_95)
    paths = rated.save_games(tmp_path / "python")
    assert len(paths) == 10
    assert all(path.read_bytes() == (tmp_path / "arena" / path.name).read_bytes() for path in paths)

    rated.save_games(tmp_path / "python")
    assert len(list((tmp_path / "python/earlier-1").iterdir())) == 10

    # The command takes the players' names from the file's name, and Python has none.
    unnamed, player = paths[0].rename(tmp_path / "game"), f"--player={rated.kept[0].seat + 1}"
    text, steps = run(GOFISH, "review", unnamed, player, folder=tmp_path), rated.kept[0].review()
    advice = [line for step in steps if step.advice for line in step.advice.lines]
    printed = [line[4:] for line in text.splitlines() if line.startswith("  > ")]
    assert advice == [line for line in printed if "playouts" not in line]
    costs = [100 * found.cost for found in rated.kept[0].game.ask_costs(rated.kept[0].seat)]
    printed_costs = [line.split()[2] for line in printed if line.startswith("It cost")]
    assert printed_costs == [f"{cost:.1f}" for cost in costs if cost >= 0.05] != []
    assert all((step.advice is not None) == (step.seat == rated.kept[0].seat) for step in steps)


def test_the_training_example_learns_and_enters_the_arena(tmp_path):
    example = ROOT / "python/examples/train.py"
    report = run(sys.executable, example, "--lessons=40", "--games=2000", folder=tmp_path)
    # Before any lesson it wins about 40%.
    assert float(report.split()[2].rstrip("%")) > 47, report
    players = f"{sys.executable} {example} --serve policy.npz,memory"
    options = ["--games=2000", "--seed=1", "--move-time=60000", "--json"]
    served = json.loads(run(GOFISH, "sim", "--players", players, *options, folder=tmp_path))
    assert f"wins {served['players'][0]['win_share']:.2%}" in report
