import copy
import pickle

import pytest

import gofish
from gofish import Game, Rules

DECK = ["2C", "2D", "3C", "4C", "5C", "6C", "7C", "2H", "9D", "9H", "10D", "JD", "QD", "KD", "AS"]


def played(rules, seed, asks):
    game = Game(rules, seed=seed)
    for _ in range(asks):
        if not game.is_over:
            game.ask(game.bot_ask("memory", seed))
    return game


def test_a_seed_deals_as_in_rust_and_c():
    assert set(Game(seed=1).view().hand) == {"JS", "QD", "6S", "KH", "2C", "4D", "10S"}


def test_a_view_follows_the_game_and_hides_the_other_hand():
    game = Game(deck=DECK)
    game.ask(1, "2")
    game.ask((1, " Threes"))
    mine, theirs = game.view(0), game.view()
    assert (mine.hand_sizes, mine.pool_size, mine.turn, mine.legal_asks) == ([9, 6], 37, 1, [])
    assert theirs.legal_asks[0] == gofish.Ask(target=0, rank="9")
    hit = next(event for event in theirs.events if event.kind == "hit")
    assert (hit.seat, hit.target, hit.rank, hit.cards) == (0, 1, "2", ["2H"])
    assert str(hit) == "Player 1 asks Player 2 for twos and gets 2H."
    assert [view.events[-2].cards for view in (mine, theirs)] == [["AS"], []]
    belief = theirs.belief()[0]
    assert belief["2"] == belief["3"] == 1 and 0 < belief["A"] < 1


def test_every_house_rule_can_be_set_and_read():
    chosen = {
        "players": 3,
        "hand_size": 4,
        "book_size": 2,
        "again_after_hit": False,
        "again_after_lucky_draw": False,
        "again_after_book": False,
        "pass_to": "asked",
        "empty_hand": "ends_game",
        "ending": "pool_empty",
    }
    rules = Rules(**chosen)
    assert rules.to_dict() == chosen and eval(repr(rules)) == rules
    game = played(rules, 1, 1000)
    assert game.winners and sum(game.rewards) == pytest.approx(0, abs=1e-6)
    assert game.events(0)[-1].reason in ("empty_hand", "pool_empty")


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_everything_copies_and_pickles(clone):
    game = played(Rules("pagat", 3), 2, 10)
    for value in (game, game.rules, game.view(), game.events()[-3], game.legal_asks[0]):
        assert clone(value) == value
    twin = clone(game)
    twin.ask(twin.legal_asks[0])
    assert twin != game


@pytest.mark.parametrize("preset", ["classic", "bicycle", "pagat", "pairs"])
def test_a_sample_looks_the_same_to_its_seat_alone(preset):
    game = played(Rules(preset, 3), 3, 12)
    sample = game.sample(1, seed=5)
    assert sample.view(1) == game.view(1) and sample != game
    assert sample == game.view(1).sample(5) == sample.sample(1, seed=5)
    assert (sample.observation(1) == game.view(1).observation()).all()
    weighed = game.sample(1, seed=5, by_belief=True)
    assert weighed == sample.view(1).sample(5, by_belief=True) != sample
    assert weighed.view(1) == game.view(1)


def test_views_have_the_same_key_only_if_they_are_equal_and_events_are_hashable():
    games = [played(Rules(), seed, asks) for seed in range(3) for asks in range(8)]
    views = [game.view(seat) for game in games for seat in (0, 1)]
    views += [view.sample(1).view(view.seat) for view in views]
    assert all((one.key == other.key) == (one == other) for one in views for other in views)
    assert len({view.key for view in views}) == len(views) // 2
    assert set(views[0].events) == set(views[len(views) // 2].events) != set(views[1].events)


@pytest.mark.parametrize("rules", [Rules("classic"), Rules("pairs", 3)])
def test_playouts_rate_every_legal_ask_and_a_view_hides_the_cards(rules):
    game = played(rules, 3, 12)
    twin = game.sample(seed=5)
    shares = game.view().playouts(20, 8, seed=1)
    assert list(shares) == list(game.playouts(10, seed=1)) == game.legal_asks
    assert shares == twin.view().playouts(20, 8, seed=1) != game.view().playouts(20, 8, seed=2)
    assert game.playouts(seed=1) == game.playouts(1000, 1) != twin.playouts(seed=1)
    assert all(0 <= share <= 1 for share in shares.values())
    by_memory = game.view().playouts(20, 8, seed=1, bot="memory")
    assert shares != by_memory == twin.view().playouts(20, 8, seed=1, bot=" Memory")
    assert game.playouts(seed=1, bot="memory") != game.playouts(seed=1, bot="random")


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda game: game.playouts(0), ValueError, "from 1 to 1000000 playouts, not 0"),
        (lambda game: game.playouts(bot="expert"), ValueError, "random or memory, not expert"),
        (lambda game: game.playouts(-1), ValueError, "from 1 to 1000000, not -1"),
        (lambda game: game.view().playouts(2000, 2000), ValueError, "not 4000000"),
        (lambda game: game.view(1).playouts(), ValueError, "not this seat's turn"),
        (lambda game: game.ask(1, "K"), gofish.IllegalAsk, "at least one card"),
        (lambda game: game.ask(0, "2"), gofish.IllegalAsk, "cannot ask themselves"),
        (lambda game: game.ask(-1, "2"), gofish.IllegalAsk, "nobody sits"),
        (lambda game: game.ask(1, 2), TypeError, "rank as text"),
        (lambda game: game.ask(1, "1"), ValueError, "a rank is one of"),
        (lambda game: game.step(13), ValueError, "from 0 to 12"),
        (lambda game: game.view(2), ValueError, "from 0 to 1"),
        (lambda game: game.bot_ask("shark"), ValueError, "random, forgetful"),
        (lambda game: Game(seed=-1), ValueError, "a seed is"),
        (lambda game: Game(deck=["2C", "2c"]), ValueError, "listed twice"),
        (lambda game: Game(7), TypeError, "preset's name"),
        (lambda game: Game.from_bytes(game.to_bytes()[:-1]), ValueError, "cut short"),
        (lambda game: Rules("poker"), ValueError, "classic, bicycle"),
        (lambda game: Rules(players=300), ValueError, "from 2 to 6"),
        (lambda game: Rules(players=6, hand_size=9), ValueError, "52 cards"),
        (lambda game: Rules(pass_to="right"), ValueError, "left"),
        (lambda game: Rules(jokers=True), TypeError, "no rule"),
    ],
)
def test_a_bad_argument_names_its_cause_and_changes_nothing(call, error, cause):
    game = Game(deck=DECK)
    before = game.copy()
    with pytest.raises(error, match=cause):
        call(game)
    assert game == before
