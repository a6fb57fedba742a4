"""Power Grid's support for replays, the results chart, log export and save thumbnails."""

from collections.abc import Sequence
from typing import cast

from pygame import Vector2

from nucleum_game.frontend import history
from nucleum_game.games.powergrid import sprites
from nucleum_game.games.powergrid.text import phrases
from nucleum_game.i18n import N_, _
from nucleum_game.match import Match
from nucleum_game.seats import Seat
from nucleum_game.table.delegate import ScoreRow
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.theme import INK, LAND, LAND_DARK, MUTED, SEAT_COLOURS, blend_colours
from rules.powergrid import State, advice, storage
from rules.powergrid.map_index import City

_MARGIN = 7
_ICON_NOUNS = {
    "elektro": N_("Elektro"),
    "coal": N_("coal"),
    "oil": N_("oil"),
    "garbage": N_("garbage"),
    "uranium": N_("uranium"),
}


class PowerGridHistory(history.GameHistory):
    def get_round_number(self, state: State) -> int:
        return state.round

    def get_chart_title(self) -> str:
        return _("Cities powered")

    def get_chart_values(self, state: State) -> Sequence[int]:
        """Return each seat's powered city count, or its score if the game is over.

        The score depends on stored fuel, which has been consumed at the end of a round.
        """
        return state.scores() if state.is_over else [player.powered for player in state.players]

    def list_score_sources(self, match: Match, seat: int) -> list[list[history.ScoreSource]]:
        """Return one score category for `seat`: the output of each plant it runs, plus a negative
        source for output exceeding its city count.
        """
        state = cast("State", match.state)
        sources = [
            history.ScoreSource(
                [_("ran plant {n}").format(n=plant)],
                storage.compute_output(state.players[seat].plants, (plant,)),
            )
            for plant in advice.strongest(state, seat)
        ]
        if surplus := sum(source.points for source in sources) - state.scores()[seat]:
            sources.append(history.ScoreSource([_("more power than cities")], -surplus))
        return [sources]

    def list_tie_breaks(self, state: State) -> list[ScoreRow]:
        return [
            (_("Elektro"), "elektro", [player.money for player in state.players]),
            (_("Cities owned"), "house", [player.city_count for player in state.players]),
        ]

    def format_gain(self, amount: int) -> str:
        return self.format_icon("elektro", amount)

    def format_icon(self, icon: str, amount: int | None) -> str:
        if icon == "house":
            return _("cities") if amount is None else phrases.format_city_count(amount)
        if icon == "elektro" and amount is not None:
            return _("{n} Elektro").format(n=amount)
        noun = _(_ICON_NOUNS[icon]) if icon in _ICON_NOUNS else icon.replace("_", " ")
        return noun if amount is None else _("{amount} {noun}").format(amount=amount, noun=noun)

    def draw_thumbnail(self, canvas: Canvas, state: State, seats: Sequence[Seat]) -> None:
        """Draw the regions in play, with a dot for each house."""
        canvas.draw_rect(canvas.rect, LAND_DARK, radius=0)
        has_regions = state.round > 0
        city_points = _fit_city_points(
            canvas, state.area.cities if has_regions else state.map.cities
        )
        for city, point in city_points.items():
            region_colour = sprites.REGION_COLOURS.get(state.map.region[city.region].colour, MUTED)
            canvas.draw_circle(point, 12, blend_colours(LAND_DARK, region_colour, 0.35))
        for link in state.map.links:
            if link.a in city_points and link.b in city_points:
                canvas.draw_uncached_polyline(
                    (city_points[link.a], city_points[link.b]), blend_colours(LAND, MUTED, 0.45)
                )
        for city, point in city_points.items():
            owners = state.houses[city.index]
            if not owners:
                canvas.draw_circle(point, 1.8, MUTED)
            for index, owner in enumerate(owners):
                offset = Vector2(3 * (len(owners) > 1), 0).rotate(360 * index / len(owners))
                canvas.draw_circle(point + offset, 3.6, SEAT_COLOURS[seats[owner].colour], INK)


def _fit_city_points(canvas: Canvas, cities: Sequence[City]) -> dict[City, Vector2]:
    """Return the position of each of `cities`, scaled and centred to fill `canvas`."""
    xs, ys = zip(*(city.entry.at for city in cities), strict=True)
    available_rect = canvas.rect.inflate(-2 * _MARGIN, -2 * _MARGIN)
    zoom = min(
        available_rect.w / (max(xs) - min(xs) or 1), available_rect.h / (max(ys) - min(ys) or 1)
    )
    centre = Vector2(max(xs) + min(xs), max(ys) + min(ys)) / 2
    return {
        city: available_rect.center + (Vector2(city.entry.at) - centre) * zoom for city in cities
    }
