"""The view model: the game state, each seat's selection and money visibility."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from nucleum_game.context import AppContext
from nucleum_game.games.powergrid.animation.event_animator import PowerGridAnimator
from nucleum_game.games.powergrid.display_steps import split_move
from nucleum_game.games.powergrid.selection import Selection, revalidate_selection
from nucleum_game.games.powergrid.text.log_formatter import PowerGridLogFormatter
from nucleum_game.match import Match
from nucleum_game.table.view_model import TableViewModel
from rules import UndoBlockReason
from rules.powergrid import State, advice
from rules.powergrid.advice import Basket, CityQuote, Firing, Plan
from rules.powergrid.events import Event, Phase
from rules.powergrid.moves import Move
from rules.powergrid.position import Player


class PowerGridViewModel(TableViewModel[State, Move, Event]):
    def __init__(self, context: AppContext, match: Match) -> None:
        super().__init__(context, match, PowerGridAnimator, PowerGridLogFormatter, split_move)
        self._selections: dict[int, Selection] = {}

    @property
    def round_number(self) -> int:
        return self.state.round

    @property
    def _turn_seat(self) -> int:
        return (*self.state.waiting, 0)[0]

    @property
    def player(self) -> Player:
        return self.state.players[self.viewer_seat]

    @property
    def is_seated(self) -> bool:
        """Whether the viewer's seat is local and the game is not over."""
        return self.is_local_seat(self.viewer_seat) and not self.state.is_over

    def is_deciding_in(self, phase: Phase) -> bool:
        """Return whether the current phase is `phase` and a local seat has the decision."""
        return self.is_local_decision and self.state.phase == phase

    def can_prepare(self, phase: Phase) -> bool:
        """Return whether `is_seated` is true, `phase` is current and the viewer has not finished
        it.
        """
        return (
            self.is_seated and self.state.phase == phase and self.viewer_seat in self.state.waiting
        )

    def is_money_visible(self, seat: int) -> bool:
        """Return whether the money of `seat` is visible.

        All money is visible with `open_money`, after the game ends, and in a finished game's
        replay. Otherwise only the local viewer's money is.
        """
        state, match = self.state, self.match
        if state.open_money or state.is_over or (match.has_ended and not match.is_live):
            return True
        return seat == self.viewer_seat and self.is_local_seat(seat)

    @property
    def selection(self) -> Selection:
        return self._selections.get(self.viewer_seat, Selection())

    @property
    def cache_key(self) -> object:
        return super().cache_key, self.selection

    def update_selection(self, **fields: Any) -> None:
        self._selections[self.viewer_seat] = replace(self.selection, **fields)

    @property
    def _cleared_selection(self) -> Selection:
        return Selection(cities=() if self.state.phase == "building" else self.selection.cities)

    @property
    def can_cancel(self) -> bool:
        return self.selection != self._cleared_selection

    def clear_selection(self) -> None:
        self._selections[self.viewer_seat] = self._cleared_selection

    @property
    def plan(self) -> Plan:
        compute = partial(advice.plan_cities, self.state, self.viewer_seat, self.selection.cities)
        return self.get_cached_value(("plan",), compute)

    def quote_city(self, city: str) -> CityQuote:
        compute = partial(
            advice.quote_city, self.state, self.viewer_seat, city, self.selection.cities
        )
        return self.get_cached_value(("city", city), compute)

    @property
    def basket(self) -> Basket:
        return advice.quote_basket(self.state, self.viewer_seat, self.selection.basket)

    @property
    def best_firing(self) -> Firing:
        return self.get_cached_value(
            ("best firing",), partial(advice.best_firing, self.state, self.viewer_seat)
        )

    @property
    def firings(self) -> list[Firing]:
        """The possible firings of the selected plants, least valuable fuel first."""

        def compute_firings() -> list[Firing]:
            best_firing, selected_plants = self.best_firing, self.selection.firing
            plants = best_firing.plants if selected_plants is None else selected_plants
            return advice.firings_of(self.state, self.viewer_seat, plants) or [best_firing]

        return self.get_cached_value(("firings",), compute_firings)

    @property
    def firing(self) -> Firing:
        firings = self.firings
        return firings[self.selection.mix_index % len(firings)]

    def _on_position_changed(self, moved_seats: set[int]) -> None:
        self._selections = {
            seat: revalidate_selection(selection, self.state, seat, seat in moved_seats)
            for seat, selection in self._selections.items()
        }

    def _predict_undo_block(self, moves: Sequence[Move]) -> UndoBlockReason | None:
        """Return None: every move batch is already confirmed, so no warning is needed."""
        return None
