"""Hotspots and highlight outlines of interactive table elements."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from pygame import FRect

from nucleum_game.table.view_model import TableViewModel
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Action, ElementKey, InteractionState, Tooltip
from nucleum_game.ui.text import Span
from nucleum_game.ui.theme import BOLD, PAPER, WARNING, WHITE, Colour, replace_alpha

HIGHLIGHT_COLOUR: Colour = (150, 245, 130)
"""The colour of a valid choice, distinct from seats and energized buildings."""


@dataclass(frozen=True, slots=True)
class Interaction:
    """The click behaviour of a table element.

    `highlighted` marks a valid choice; an element without it may still open a preview.
    """

    on_click: Action | None = None
    highlighted: bool = False
    selected: bool = False
    disabled_reason: str | None = None
    on_drag: Action | None = None
    accepts_drop: bool = False

    @property
    def has_extra_cost(self) -> bool:
        """Whether the choice has an additional cost, which selects the warning outline."""
        return False


NO_INTERACTION = Interaction()


def _append_reason(tooltip: Callable[[], Tooltip] | None, reason: str) -> Tooltip:
    base_tooltip = tooltip() if tooltip else Tooltip()
    return replace(base_tooltip, lines=[*base_tooltip.lines, [Span(reason, WARNING, BOLD)]])


def register_element(
    canvas: Canvas,
    view: TableViewModel,
    key: ElementKey,
    rect: FRect,
    interaction: Interaction = NO_INTERACTION,
    tooltip: Callable[[], Tooltip] | None = None,
    *,
    angle: float = 0,
    on_rotate: Action | None = None,
    focus_priority: int = 0,
    on_right_click: Action | None = None,
) -> InteractionState:
    """Add a hotspot for `interaction`, and record its rectangle for animations.

    `on_rotate` handles the wheel and right clicks. Autofocus selects the highlighted element with
    the highest `focus_priority`.
    """
    view.element_rects[key] = canvas.convert_to_pixel_rect(rect)
    highlighted = interaction.highlighted and not interaction.selected
    if interaction.on_click and interaction.disabled_reason:
        tooltip = partial(_append_reason, tooltip, interaction.disabled_reason)
    return canvas.add_hotspot(
        key,
        rect,
        interaction.on_click,
        tooltip=tooltip,
        disabled_reason=interaction.disabled_reason,
        on_drag=interaction.on_drag,
        on_drop=interaction.on_click if interaction.accepts_drop else None,
        on_wheel=(lambda _steps: on_rotate()) if on_rotate else None,
        on_right_click=on_right_click or on_rotate,
        angle=angle,
        highlighted=highlighted,
        focus_priority=focus_priority if highlighted else 0,
    )


def get_outline_colour(
    interaction: Interaction, interaction_state: InteractionState
) -> Colour | None:
    """Return the element's outline colour, or None if it has no outline."""
    if interaction.selected or (interaction.highlighted and interaction_state.hovered):
        return WHITE
    if interaction.highlighted:
        return WARNING if interaction.has_extra_cost else HIGHLIGHT_COLOUR
    return replace_alpha(PAPER, 130) if interaction_state.hovered else None


def draw_outline(
    canvas: Canvas,
    rect: FRect,
    interaction: Interaction,
    interaction_state: InteractionState,
    radius: float = 6,
    width: float = 1.5,
) -> None:
    colour = get_outline_colour(interaction, interaction_state)
    if colour is None:
        return
    if interaction.highlighted or interaction.selected:
        halo = rect.inflate(2 * width, 2 * width)
        canvas.draw_rect(halo, None, replace_alpha(colour, 70), radius + width, 2 * width)
    canvas.draw_rect(rect, None, colour, radius, width)
