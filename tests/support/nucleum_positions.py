"""Helpers that play moves by their text and inspect a Nucleum state.

A test builds a state with `PositionBuilder`, applies moves with `play_moves`, and asserts on the
result.
"""

from collections import Counter

from rules import CHANCE, Dealer
from rules.nucleum.moves import ConvertUranium, ConvertWorker
from rules.nucleum.position_builder import PositionBuilder  # noqa: F401 (re-exported)


def play_moves(state, *moves):
    """Apply `moves`, each a move or its text, and return all their events."""
    events = []
    for move in moves:
        moves_by_text = {str(legal_move): legal_move for legal_move in state.legal_moves()}
        assert str(move) in moves_by_text, f"'{move}' is not among {list(moves_by_text)}"
        events += state.apply(moves_by_text[str(move)])
    return events


def begin_action(state, tile, action):
    """Play `tile`, start its first action named `action`, and return `state`."""
    play_moves(state, f"play {tile}")
    uses = list_legal_moves(state, f"{action} (")
    assert uses, f"{action} is not among {list_legal_moves(state)}"
    play_moves(state, uses[0])
    return state


def list_energize_moves(site, plant, *fuel):
    """Return the move texts that energize `site` from `plant`.

    Each item of `fuel` is the name of a coal area or the number of a mine.
    """
    fuel_moves = [
        f"add {'coal from' if isinstance(source, str) else 'uranium from mine'} {source}"
        for source in fuel
    ]
    return [f"aim at {site}", f"use the plant in {plant}", *fuel_moves, "switch on"]


def list_networks(state, seat):
    """Return the networks of `seat`, each as a sorted list of city names."""
    cities = state.map.cities
    masks = state.players[seat].networks
    return sorted(sorted(city.name for city in cities if city.bit & mask) for mask in masks)


def apply_pending_draws(state, seed=1):
    """Apply all pending draws with a dealer seeded by `seed`, and return their events."""
    events = []
    while state.decider == CHANCE:
        events += state.apply(Dealer(seed).draw(state))
    return events


def list_legal_moves(state, prefix=""):
    """Return the text of each legal move that starts with `prefix`.

    Conversions are omitted if `prefix` is empty.
    """
    return [
        str(move)
        for move in state.legal_moves()
        if str(move).startswith(prefix)
        and (prefix or not isinstance(move, ConvertUranium | ConvertWorker))
    ]


def count_resources(state, seat):
    """Return the resources of `seat`, keyed by the names that `Changed` events use."""
    player = state.players[seat]
    thaler_income, worker_income, vp_income = player.income
    return Counter(
        vp=player.vp,
        thaler=player.thaler,
        workers=player.workers,
        uranium=sum(player.cubes),
        achievements=player.achievements,
        thaler_income=thaler_income,
        worker_income=worker_income,
        vp_income=vp_income,
    )


def play_and_diff_resources(state, *moves, seat=0):
    """Apply `moves` and return the non-zero resource deltas of `seat`."""
    before = count_resources(state, seat)
    play_moves(state, *moves)
    after = count_resources(state, seat)
    return {name: after[name] - before[name] for name in after if after[name] != before[name]}
