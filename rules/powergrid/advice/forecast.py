"""Queries for game progress, ranking, and the next resupply and player order."""

from dataclasses import dataclass

from rules.powergrid import phases, power, resources
from rules.powergrid.advice.plants import capacity
from rules.powergrid.moves import Fuel
from rules.powergrid.position import Position


@dataclass(frozen=True, slots=True)
class Delivery:
    """A resupply. `added` is `due`, capped by the current supply, which firing may increase."""

    step: int
    due: Fuel
    added: Fuel


@dataclass(frozen=True, slots=True)
class Progress:
    """The cities remaining until Step 2 and the game end for the largest network, and the draws
    until Step 3; 0 once reached.
    """

    most_cities: int
    step2_cities: int
    end_cities: int
    to_step2: int
    to_end: int
    to_step3: int
    """Number of draws up to and including the Step 3 card."""

    @property
    def is_last_round(self) -> bool:
        return not self.to_end


@dataclass(frozen=True, slots=True)
class Rank:
    """One seat's result. `place` is one-based, and equal for seats that tie completely."""

    place: int
    seat: int
    powered: int
    money: int
    cities: int
    capacity: int
    """The plants' total output, given enough fuel and cities. It is not a tie-break."""


def next_resupply(state: Position) -> Delivery:
    """Return the next `Delivery`, accounting for a pending transition to Step 2 or Step 3."""
    step = state.step
    if state.is_step_three_pending:
        step = 3
    elif step == 1 and state.most_cities >= state.terms.step2_cities:
        step = 2
    return Delivery(
        step, resources.get_resupply_amounts(state, step), resources.compute_delivery(state, step)
    )


def next_order(state: Position) -> tuple[int, ...]:
    """Return the player order that would result from reordering now."""
    return phases.compute_player_order(state)


def progress(state: Position, cities: int = 0) -> Progress:
    """Return the `Progress` of `state`, treating the largest network as having at least `cities`
    cities.
    """
    terms, most_cities, deck = state.terms, max(state.most_cities, cities), state.deck
    return Progress(
        most_cities=most_cities,
        step2_cities=terms.step2_cities,
        end_cities=terms.end_cities,
        to_step2=max(terms.step2_cities - most_cities, 0) if state.step == 1 else 0,
        to_end=max(terms.end_cities - most_cities, 0),
        to_step3=deck.size - len(deck.under) if deck.has_step_three else 0,
    )


def ranking(state: Position) -> list[Rank]:
    """Return each seat's result as if the game ended in `state`, best first."""
    ranking_keys = [power.get_ranking_key(state, player) for player in state.players]
    ranks = [
        Rank(
            1 + sum(other_key > own_key for other_key in ranking_keys),
            player.seat,
            *own_key,
            capacity(state, player.seat),
        )
        for player, own_key in zip(state.players, ranking_keys, strict=True)
    ]
    return sorted(ranks, key=lambda rank: rank.place)
