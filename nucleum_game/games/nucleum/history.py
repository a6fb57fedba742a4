"""Nucleum's `GameHistory`, for replays, the score chart, log export and save thumbnails."""

from collections.abc import Sequence
from typing import cast

from nucleum_game.frontend import history
from nucleum_game.games.nucleum.map.thumbnail import draw_map_thumbnail
from nucleum_game.games.nucleum.text import descriptions, phrases, score_sources
from nucleum_game.i18n import N_, _
from nucleum_game.match import Match
from nucleum_game.seats import Seat
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.theme import (
    SEAT_COLOURS,
)
from rules.nucleum import State, events, scoring
from rules.nucleum.component_index import MAIN_ACTIONS

_RESOURCE_BY_ICON = {icon: resource for resource, icon in phrases.RESOURCE_ICONS.items()}
_NOUN_BY_ICON = {
    "vp": N_("VP"),
    "thaler": N_("Thaler"),
    "worker": N_("worker"),
    "achievement": N_("achievement"),
    "thaler_income": N_("Thaler income"),
    "worker_income": N_("worker income"),
    "vp_income": N_("VP income"),
    "any_income": N_("any income"),
    "uranium": N_("uranium"),
    "technology": N_("technology"),
    "city": N_("city"),
    "coal": N_("coal"),
    "power": N_("power"),
    "railway": N_("railway"),
    "turbine": N_("turbine"),
    "tile": N_("tiles"),
}


class NucleumHistory(history.GameHistory):
    TURN_START_EVENTS = (events.TurnBegan,)
    PLAY_END_EVENTS = (events.PlayEnded,)

    def get_round_number(self, state: State) -> int:
        return state.round

    def get_chart_title(self) -> str:
        return _("Score, had the game ended then")

    def list_projected_scores(self, state: State) -> Sequence[int]:
        """Return each player's forecast total in `state`, including the final milestone marker, as
        on the seat cards.
        """
        return [scoring.forecast_score(state, player).total for player in state.players]

    def list_score_sources(self, match: Match, seat: int) -> list[list[history.ScoreSource]]:
        state = cast("State", match.state)
        player = state.players[seat]
        return [
            score_sources.list_in_play_sources(state, player, match.history),
            *score_sources.list_final_sources(state, player),
        ]

    def format_gain(self, amount: int) -> str:
        return phrases.format_amount("vp", amount)

    def format_icon(self, icon: str, amount: int | None) -> str:
        if amount is not None and icon in _RESOURCE_BY_ICON:
            return phrases.format_amount(_RESOURCE_BY_ICON[icon], amount)
        action_name_by_icon = {
            descriptions.get_action_icon(action): descriptions.get_action_name(action)
            for action in MAIN_ACTIONS
        }
        noun = (
            _(_NOUN_BY_ICON[icon])
            if icon in _NOUN_BY_ICON
            else action_name_by_icon.get(icon, icon.replace("_", " "))
        )
        return noun if amount is None else _("{amount} {noun}").format(amount=amount, noun=noun)

    def draw_thumbnail(self, canvas: Canvas, state: State, seats: Sequence[Seat]) -> None:
        draw_map_thumbnail(canvas, state, [SEAT_COLOURS[seat.colour] for seat in seats])
