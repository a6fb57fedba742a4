"""The seat cards, which show each player's plants and fuel."""

from functools import partial

from pygame import FRect
from pygame.math import lerp

from nucleum_game.games.powergrid import sprites, tooltips
from nucleum_game.games.powergrid.text import phrases
from nucleum_game.games.powergrid.view_model import PowerGridViewModel
from nucleum_game.table import interaction, seat_cards
from nucleum_game.table.extension import SeatStatusProvider
from nucleum_game.ui.badges import draw_badge, split_into_grid
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.text import Content, Icon
from nucleum_game.ui.theme import BOLD, BRASS, INK, LINE, PAPER, WARNING, Colour, replace_alpha
from rules.powergrid import advice

_HEADER_HEIGHT = 36
_SLIDE_SPEED = 7
"""A card's speed, in multiples of its remaining distance per second."""


class SeatCardRow:
    """The row of seat cards, sorted by turn order and animated when that order changes."""

    def __init__(self, view: PowerGridViewModel) -> None:
        self._view = view
        self.positions = self._list_target_positions()
        """Each seat's index in the row, fractional while its card slides."""

    def _list_target_positions(self) -> list[float]:
        order = self._view.state.order
        seats = range(len(self._view.state.players))
        return [order.index(seat) if len(order) == len(seats) else seat for seat in seats]

    def update(self, dt: float) -> bool:
        """Move the cards towards their target positions by `dt` seconds, and return whether any
        moved.

        With reduced motion or no running animation, they reach their targets immediately.
        """
        view = self._view
        if view.context.settings.current.reduced_motion or not view.animation_player.is_running:
            return self.skip_animation()
        previous_positions, self.positions = (
            self.positions,
            [
                target
                if abs(target - position) < 0.01
                else lerp(position, target, dt * _SLIDE_SPEED)
                for position, target in zip(
                    self.positions, self._list_target_positions(), strict=True
                )
            ],
        )
        return self.positions != previous_positions

    def skip_animation(self) -> bool:
        previous_positions, self.positions = self.positions, self._list_target_positions()
        return self.positions != previous_positions

    def draw(self, canvas: Canvas, area: FRect, seat_status: SeatStatusProvider | None) -> None:
        view, animation_player = self._view, self._view.animation_player
        if not animation_player.is_running:
            self.skip_animation()
        seat_cards.draw_seat_cards(
            canvas,
            view,
            area,
            seat_status,
            partial(_draw_seat_card, canvas, view),
            lambda seat: (
                animation_player.list_pending_deltas(seat, "money", "cities"),
                animation_player.filter_hidden_keys("owned"),
            ),
            self.positions,
        )


def _draw_race_bar(
    canvas: Canvas, view: PowerGridViewModel, rect: FRect, city_count: int, colour: Colour
) -> None:
    """Draw a progress bar of `city_count` out of `end_cities`, with a tick at the Step 2 threshold
    during Step 1.
    """
    terms = view.state.terms
    bar = FRect(rect.x, rect.centery - 3, rect.w - 12, 6)
    canvas.draw_progress_bar(bar, city_count / terms.end_cities, colour, LINE)
    if view.state.step == 1:
        x = bar.x + bar.w * min(1, terms.step2_cities / terms.end_cities)
        canvas.draw_rect((x - 1, bar.y - 2, 2, bar.h + 4), PAPER, radius=0)
    canvas.draw_icon("flag", (rect.right - 5, rect.centery - 1), 11, WARNING)


def _draw_seat_card(canvas: Canvas, view: PowerGridViewModel, seat: int, rect: FRect) -> None:
    state, player, colour = view.state, view.state.players[seat], view.get_seat_colour(seat)
    get_count = partial(view.animation_player.get_displayed_count, seat)
    interaction.register_element(
        canvas,
        view,
        ("seat", seat),
        rect,
        tooltip=partial(tooltips.build_seat_tooltip, view, player),
    )
    y, city_count = rect.y + 12, get_count("cities", player.city_count)
    canvas.draw_icon(view.get_seat_icon_name(seat), (rect.x + 13, y), 13, colour)
    name_width = rect.w - 28
    if seat in state.order:
        rank = str(state.order.index(seat) + 1)
        draw_badge(canvas, rank, (rect.right - 13, y), BRASS, INK, 12)
        name_width -= 16
    canvas.draw_text(
        view.match.seats[seat].label, (rect.x + 23, y), 14, PAPER, BOLD, max_width=name_width
    )

    y += 15.5
    canvas.draw_icon("house", (rect.x + 13, y), 13, colour)
    canvas.draw_text(str(city_count), (rect.x + 22, y), 13, PAPER, BOLD)
    money_rect = FRect(rect.right - 50, y - 8, 44, 16)
    view.element_rects["counter", seat, "money"] = canvas.convert_to_pixel_rect(money_rect)
    money_text: Content = (
        phrases.format_money(get_count("money", player.money))
        if view.is_money_visible(seat)
        else ["?", Icon("elektro")]
    )
    canvas.draw_text(money_text, money_rect.midright, 13, PAPER, BOLD, "midright")
    _draw_race_bar(
        canvas, view, FRect(rect.x + 42, y - 6, money_rect.x - rect.x - 44, 12), city_count, colour
    )

    row = FRect(rect.x + 5, rect.y + _HEADER_HEIGHT, rect.w - 10, rect.h - _HEADER_HEIGHT - 4)
    cells = split_into_grid(row, max(state.terms.plant_limit, len(player.plants)), 1, 3)
    for cell in cells:
        canvas.draw_rect(cell, None, replace_alpha(LINE, 130), 4)
    fuel_by_plant = advice.spread(state, seat)
    for cell, plant in zip(cells, player.plants, strict=False):
        key = "owned", plant.number
        interaction.register_element(
            canvas,
            view,
            key,
            cell,
            tooltip=partial(tooltips.build_plant_tooltip, view, plant, seat),
        )
        if key not in view.animation_player.hidden_keys:
            sprites.draw_plant_chip(canvas, plant, cell, fuel_by_plant[plant.number])
