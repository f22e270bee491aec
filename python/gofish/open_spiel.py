"""Importing this registers Go Fish with OpenSpiel: `pyspiel.load_game("gofish(players=3)")`.

The parameter `rules` names a preset. The first 52 moves are chance's, and put the deck in order.
The players' actions and observations are those of the environments.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

try:
    import pyspiel
except ModuleNotFoundError as error:
    raise ImportError("this needs OpenSpiel: pip install open_spiel") from error

from gofish._native import Game, Rules

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
CARDS = [rank + suit for rank in RANKS for suit in "CDHS"]
DEFAULTS = {"rules": "classic", "players": 2}
# No game is longer, since the engine ends one that has stalled.
MOST_ASKS = 10_704

GAME_TYPE = pyspiel.GameType(
    short_name="gofish",
    long_name="Go Fish, by gofish",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=6,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=DEFAULTS,
)


def _rules(game: Any) -> Rules:
    parameters = game.get_parameters()
    return Rules(parameters["rules"], parameters["players"])


class GoFishState(pyspiel.State):  # type: ignore[misc]
    """`table` is the `gofish.Game`, once the deck is in order."""

    def __init__(self, game: "GoFishGame") -> None:
        super().__init__(game)
        self.deck: list[int] = []
        self.table: Game | None = None

    def current_player(self) -> Any:
        if self.table is None:
            return pyspiel.PlayerId.CHANCE
        return pyspiel.PlayerId.TERMINAL if self.table.turn is None else self.table.turn

    def is_terminal(self) -> bool:
        return self.table is not None and self.table.is_over

    def chance_outcomes(self) -> list[tuple[int, float]]:
        left = sorted(set(range(len(CARDS))) - set(self.deck))
        return [(card, 1 / len(left)) for card in left]

    def _legal_actions(self, player: int) -> list[int]:
        if self.table is None:
            return []
        return [int(action) for action in self.table.action_mask(player).nonzero()[0]]

    def _apply_action(self, action: int) -> None:
        if self.table is not None:
            self.table.step(action)
            return
        self.deck.append(action)
        if len(self.deck) == len(CARDS):
            self.table = Game(_rules(self.get_game()), deck=[CARDS[card] for card in self.deck])

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return CARDS[action]
        places, rank = divmod(action, len(RANKS))
        return f"ask seat {(player + places + 1) % self.num_players()} for {RANKS[rank]}"

    def returns(self) -> list[float]:
        players = self.num_players()
        if self.table is None or not self.table.is_over:
            return [0.0] * players
        # `Game.rewards` has single precision, and OpenSpiel checks the sum more closely.
        winners = self.table.winners
        shares = [(seat in winners) / len(winners) for seat in range(players)]
        return [(share * players - 1) / (players - 1) for share in shares]

    def resample_from_infostate(self, player: int, rng: Callable[[], float]) -> "GoFishState":
        """A state that `player` cannot tell from this one. Each is equally likely."""
        if self.table is None:
            raise ValueError("the cards are not dealt yet")
        sample = self.table.sample(player, seed=int(rng() * 2**53))
        state: GoFishState = self.get_game().new_initial_state()
        for action in [*map(CARDS.index, sample.deck), *self.history()[len(CARDS) :]]:
            state.apply_action(action)
        return state

    def __str__(self) -> str:
        asks = self.history()[len(CARDS) :]
        return f"deck {' '.join(CARDS[card] for card in self.deck)}; actions {asks}"


class _Observer:
    """What OpenSpiel reads a player's strings and tensor through."""

    def __init__(self, rules: Rules, has_perfect_recall: bool) -> None:
        self.has_perfect_recall = has_perfect_recall
        self.tensor: NDArray[np.float32] = np.zeros(rules.observation_size, np.float32)
        self.dict = {"observation": self.tensor}

    def set_from(self, state: GoFishState, player: int) -> None:
        self.tensor[:] = 0 if state.table is None else state.table.observation(player)

    def string_from(self, state: GoFishState, player: int) -> str:
        if state.table is None:
            return f"seat {player}, with {len(state.deck)} cards shuffled"
        view = state.table.view(player)
        if self.has_perfect_recall:
            return view.key.hex()
        return f"seat {player} holds {' '.join(view.hand)}; {view.hand_sizes}; {view.books}"


class GoFishGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, parameters: dict[str, Any] | None = None) -> None:
        chosen: dict[str, Any] = {**DEFAULTS, **(parameters or {})}
        rules = Rules(chosen["rules"], chosen["players"])
        info = pyspiel.GameInfo(
            num_distinct_actions=rules.action_count,
            max_chance_outcomes=len(CARDS),
            num_players=rules.players,
            min_utility=-1 / (rules.players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=MOST_ASKS,
        )
        super().__init__(GAME_TYPE, info, chosen)

    def new_initial_state(self) -> GoFishState:
        return GoFishState(self)

    def max_chance_nodes_in_history(self) -> int:
        return len(CARDS)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observer:
        has_perfect_recall = bool(getattr(iig_obs_type, "perfect_recall", False))
        return _Observer(_rules(self), has_perfect_recall)


pyspiel.register_game(GAME_TYPE, GoFishGame)
