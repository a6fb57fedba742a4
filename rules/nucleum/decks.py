"""Draws from decks that are stored as unordered collections of unseen items."""

from collections.abc import Sequence
from math import prod

from msgspec import Struct

from rules.nucleum.position import Deck, Position
from rules.tuples import remove_item

TILE_DECKS = ("base", "advanced")
"""The two decks that are shuffled into one tile pile."""


class DrawDistribution(Struct, frozen=True):
    """A pending draw: the deck's name, its previous draw count, and each item's weight."""

    name: str
    draw_count: int
    weights: Sequence[tuple[str, int]]


def get_distribution(state: Position, *names: str) -> DrawDistribution:
    """Return the distribution of the top item of the decks `names`, shuffled together."""
    all_decks = [state.decks[name] for name in names]
    decks = [deck for deck in all_decks if deck.left]
    common_denominator = prod([len(deck.unseen) for deck in decks])
    weights: list[tuple[str, int]] = []
    for deck in decks:
        weight = deck.left * common_denominator // len(deck.unseen)
        weights += [(item, weight) for item in deck.unseen]
    return DrawDistribution("+".join(names), sum([deck.drawn for deck in all_decks]), weights)


def remove_from_deck(state: Position, name: str, item: str) -> None:
    deck = state.decks[name]
    remaining_deck = Deck(
        remove_item(deck.unseen, item), deck.left - 1, deck.drawn + 1, deck.spares
    )
    state.decks = {**state.decks, name: remaining_deck}


def count_remaining_tiles(state: Position) -> int:
    return state.decks["base"].left + state.decks["advanced"].left


def count_remaining_contracts(state: Position) -> int:
    return state.decks["silver"].left + state.decks["gold"].left
