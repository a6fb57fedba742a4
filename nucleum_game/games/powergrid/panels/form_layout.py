"""The top-down layout helper of the decision panel's forms."""

from functools import partial

from pygame import FRect

from nucleum_game.games.powergrid import interactions, sprites, tooltips
from nucleum_game.games.powergrid.text import phrases
from nucleum_game.games.powergrid.view_model import PowerGridViewModel
from nucleum_game.i18n import _
from nucleum_game.table import interaction
from nucleum_game.ui.badges import split_into_grid
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Action, ElementKey
from nucleum_game.ui.text import Content
from nucleum_game.ui.theme import BOLD, DANGER, ELECTRIC, MUTED, PAPER, Colour, replace_alpha
from nucleum_game.ui.widgets import ButtonStyle, draw_button
from rules import CHANCE
from rules.powergrid import advice
from rules.powergrid.moves import Build, Buy

_BUTTON_HEIGHT, _LINE_HEIGHT, _FUEL_SLOTS_HEIGHT = 30, 19, 15


class FormLayout:
    """A vertical layout of rows above a footer with two buttons."""

    def __init__(
        self, canvas: Canvas, view: PowerGridViewModel, area: FRect, footer_bottom: float
    ) -> None:
        """Create a form that allocates rows in `area`, with the footer's bottom edge at
        `footer_bottom`.
        """
        self.canvas, self.view = canvas, view
        self._area, self._y = area, area.y
        self._footer_rect = FRect(area.x, footer_bottom - _BUTTON_HEIGHT, area.w, _BUTTON_HEIGHT)
        self._has_footer = False

    @property
    def remaining_height(self) -> float:
        """The unused height above the footer."""
        return self._area.bottom - _BUTTON_HEIGHT - self._y - 2

    @property
    def unused_height(self) -> float:
        """The height not occupied by rows or, if a button has been drawn, by the footer."""
        return max(
            0, self.remaining_height - 2 if self._has_footer else self._area.bottom - self._y
        )

    def allocate_row(self, height: float, gap: float = 4) -> FRect:
        row = FRect(self._area.x, self._y, self._area.w, height)
        self._y += height + gap
        return row

    def draw_message(self, text: Content, colour: Colour = MUTED) -> None:
        """Draw `text` as a paragraph if it fits in `remaining_height`."""
        height = self.canvas.measure_paragraph(text, self._area.w, 12)
        if height <= self.remaining_height:
            self.canvas.draw_paragraph(text, self.allocate_row(height), 12, colour)

    def draw_value_row(self, label: Content, value: Content, colour: Colour = PAPER) -> None:
        row = self.allocate_row(_LINE_HEIGHT, 0)
        value_rect = self.canvas.draw_text(value, row.midright, 13, colour, BOLD, "midright")
        self.canvas.draw_text(label, row.midleft, 12, MUTED, max_width=row.w - value_rect.w - 8)

    def draw_remaining_money(self, cost: int) -> None:
        """Draw a row with the player's money minus `cost` and the cost of the planned cities."""
        view = self.view
        remaining_money = view.player.money - cost - view.plan.total
        label = _("Left")
        if view.plan.steps and view.state.phase != "building":
            label = _("Left after the planned cities")
        self.draw_value_row(
            label, phrases.format_money(remaining_money), DANGER if remaining_money < 0 else PAPER
        )

    def draw_plants(self, running_plants: tuple[int, ...] | None = None) -> None:
        """Draw the player's plants and fuel, dimming those not in `running_plants`, if given."""
        canvas, view = self.canvas, self.view
        plants = view.player.plants
        row = self.allocate_row(56 + _FUEL_SLOTS_HEIGHT)
        fuel_by_plant = advice.spread(view.state, view.viewer_seat, view.selection.basket)
        cells = split_into_grid(row, max(4, len(plants)), 1)
        for cell, plant in zip(cells, plants, strict=False):
            cell.x += (len(cells) - len(plants)) * (cell.w + 4) / 2
            plant_interaction = interactions.get_owned_plant_interaction(view, plant)
            get_tooltip = partial(tooltips.build_plant_tooltip, view, plant, view.viewer_seat)
            interaction_state = interaction.register_element(
                canvas, view, ("own", plant.number), cell, plant_interaction, get_tooltip
            )
            card_rect = FRect(cell.topleft, (cell.w, cell.h - _FUEL_SLOTS_HEIGHT))
            sprites.draw_plant_card(
                canvas,
                plant,
                card_rect,
                running_plants is not None and plant.number not in running_plants,
            )
            sprites.draw_fuel_slots(
                canvas,
                plant,
                FRect(cell.x, card_rect.bottom + 2, cell.w, _FUEL_SLOTS_HEIGHT - 2),
                fuel_by_plant[plant.number],
            )
            if running_plants and plant.number in running_plants:
                canvas.draw_glow(card_rect.center, card_rect.w * 0.6, replace_alpha(ELECTRIC, 45))
            interaction.draw_outline(
                canvas, card_rect.inflate(4, 4), plant_interaction, interaction_state, 8, 2
            )

    def draw_stepper(
        self,
        key: ElementKey,
        rect: FRect,
        label: Content,
        decrement: interaction.Interaction,
        increment: interaction.Interaction,
    ) -> None:
        """Draw `label` between a `decrement` button and an `increment` button."""
        self.canvas.draw_text(label, rect.center, 14, PAPER, BOLD, "center")
        for icon, button_interaction, x in (
            ("minus", decrement, rect.x),
            ("plus", increment, rect.right - rect.h),
        ):
            button_rect = x, rect.y, rect.h, rect.h
            draw_button(
                self.canvas,
                (*key, icon),
                button_rect,
                "",
                button_interaction.on_click,
                icon=icon,
                disabled_reason=button_interaction.disabled_reason,
            )

    def draw_primary_button(
        self,
        key: ElementKey,
        label: Content,
        action: Action | None,
        disabled_reason: Content | None = None,
        style: ButtonStyle = "primary",
    ) -> None:
        """Draw the main button in the right half of the footer."""
        self._has_footer = True
        button_rect = split_into_grid(self._footer_rect, 2, 1, 6)[1]
        draw_button(
            self.canvas,
            key,
            button_rect,
            label,
            action,
            style=style,
            disabled_reason=disabled_reason,
            shortcut="e",
            debounce=True,
        )

    def draw_done_button(self, action: Action) -> None:
        """Draw the end-turn button, in primary style if the player has acted or cannot act."""
        view = self.view
        recent_moves = (
            step.move for step in reversed(view.playback.history) if step.seat != CHANCE
        )
        has_acted = isinstance(next(recent_moves, None), Buy | Build)
        is_primary = has_acted or len(view.state.legal_moves()) == 1
        on_click = action if view.is_local_decision else None
        disabled_reason = _("It is not your turn yet.")
        self.draw_primary_button(
            ("done",), _("Done"), on_click, disabled_reason, "primary" if is_primary else "normal"
        )

    def draw_secondary_button(
        self,
        key: ElementKey,
        label: Content,
        action: Action | None,
        disabled_reason: Content | None = None,
    ) -> None:
        """Draw the alternative button in the left half of the footer."""
        self._has_footer = True
        button_rect = split_into_grid(self._footer_rect, 2, 1, 6)[0]
        draw_button(
            self.canvas,
            key,
            button_rect,
            label,
            action,
            disabled_reason=disabled_reason,
            shortcut="q",
            debounce=True,
        )
