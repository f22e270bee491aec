"""A game as text."""

from gofish._native import Game


def hands_and_books(game: Game, names: list[str]) -> str:
    """A line for each seat."""
    views = map(game.view, range(game.rules.players))
    return "\n".join(
        f"{name}: {' '.join(view.hand)} | books: {' '.join(view.books[view.seat])}"
        for name, view in zip(names, views, strict=True)
    )
