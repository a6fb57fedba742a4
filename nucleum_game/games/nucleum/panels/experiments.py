"""Experiment panels: the draft, the technology choice and a player's technologies."""

from functools import partial
from math import ceil
from typing import Literal

from pygame import FRect

from nucleum_game.games.nucleum import interactions, sprites, tooltips
from nucleum_game.games.nucleum.interactions import QuotedInteraction
from nucleum_game.games.nucleum.technologies import draw_technology_picture, get_technology_name
from nucleum_game.games.nucleum.text import descriptions, phrases
from nucleum_game.games.nucleum.view_model import NucleumViewModel
from nucleum_game.i18n import N_, _
from nucleum_game.table import interaction as elements
from nucleum_game.ui.badges import split_into_grid
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Tooltip
from nucleum_game.ui.rich_text import RichText, format_rich_text
from nucleum_game.ui.text import Content, Icon, Span
from nucleum_game.ui.theme import (
    BOLD,
    BRASS,
    HOVER,
    INK,
    LINE,
    MUTED,
    PAPER,
    RAISED,
    TITLE,
    URANIUM,
    WARNING,
    blend_colours,
)
from rules.nucleum import setup
from rules.nucleum.component_index import DIRECTIVE, Technology
from rules.nucleum.moves import ChooseExperiment
from rules.nucleum.position import Player

_STRATEGY_SUMMARIES = {
    "cities": N_("Builds cheaply, far and wide"),
    "high_milestones": N_("Hoards achievements"),
    "energized": N_("Gets the most out of power"),
    "railways": N_("Lives by its railways"),
}
"""A one-line summary of each Experiment's strategy, by the count that its goal scores."""
_DRAFT_TEXT_INDENT = 36

type _Detail = Literal["full", "icons", "name"]
_DETAIL_LEVELS: tuple[_Detail, ...] = ("full", "icons", "name")
"""A draft card uses the first level that fits its height."""


def format_experiment_title(experiment_id: str) -> str:
    return _("Experiment {x}").format(x=experiment_id)


def get_experiment_icon(experiment_id: str) -> str:
    return f"experiment_{experiment_id.lower()}" if experiment_id in tuple("ABCD") else "technology"


def _format_technology_label(technology: Technology) -> str:
    return _("{id}, level {n}").format(id=get_technology_name(technology), n=technology.level)


def _build_technology_tooltip(
    view: NucleumViewModel, experiment_id: str, technology: Technology
) -> Tooltip:
    return Tooltip(
        _format_technology_label(technology),
        [descriptions.format_technology(view.state.component_index, experiment_id, technology)],
    )


def _format_technology_row(
    view: NucleumViewModel, experiment_id: str, technology: Technology, detail: _Detail = "full"
) -> RichText:
    """Return the name and level of `technology`, followed by its effect if `detail` is "full"
    (text) or "icons".
    """
    component_index = view.state.component_index
    row: RichText = [
        Span(get_technology_name(technology), BRASS, BOLD),
        " ",
        *phrases.format_amount_short("technology", technology.level),
    ]
    if detail == "full":
        row += ["  ", *descriptions.format_technology(component_index, experiment_id, technology)]
    elif detail == "icons":
        row += ["  ", *descriptions.format_technology_short(component_index, technology)]
    return row


def _format_turbine_row(view: NucleumViewModel, experiment_id: str) -> RichText:
    effect = view.state.component_index.experiments[experiment_id].turbine
    return format_rich_text(
        _("{turbine} Second turbine: {what}"), what=descriptions.format_turbine_effect(effect)
    )


def _build_experiment_tooltip(view: NucleumViewModel, experiment_id: str) -> Tooltip:
    lines: list[Content] = [
        _format_technology_row(view, experiment_id, technology)
        for technology in view.state.component_index.technologies[experiment_id]
    ]
    return Tooltip(format_experiment_title(experiment_id), lines)


def draw_draft(canvas: Canvas, view: NucleumViewModel, area: FRect) -> None:
    """Draw a card for each Experiment, side by side in `area`."""
    experiment_ids = view.state.component_index.experiments
    for experiment_id, rect in zip(
        experiment_ids, split_into_grid(area, len(experiment_ids), 1, 6), strict=True
    ):
        _draw_experiment_card(canvas, view, experiment_id, rect)


def _draw_experiment_card(
    canvas: Canvas, view: NucleumViewModel, experiment_id: str, rect: FRect
) -> None:
    component_index, key = view.state.component_index, ("experiment", experiment_id)
    owner = next(
        (player.seat for player in view.state.players if player.experiment == experiment_id), None
    )
    interaction = (
        interactions.create_move_interaction(view, ChooseExperiment(experiment_id))
        if owner is None
        else QuotedInteraction(disabled_reason=_("Already taken."))
    )
    content_rect = rect.inflate(-16, -12)
    tile_ids = [
        tile_id
        for tile_id in setup.get_starting_tiles(component_index, experiment_id)
        if tile_id != DIRECTIVE
    ]
    tile_height = min(40, (content_rect.w + 3) / len(tile_ids) / 2 - 1.5)
    tiles_rect = FRect(content_rect.x, content_rect.y + 44, content_rect.w, tile_height)
    turbine_text = _format_turbine_row(view, experiment_id)
    list_top = tiles_rect.bottom + 10 + canvas.measure_paragraph(turbine_text, content_rect.w, 12)
    technologies = component_index.technologies[experiment_id]
    text_width = content_rect.w - _DRAFT_TEXT_INDENT
    for detail in _DETAIL_LEVELS:
        rows = [
            _format_technology_row(view, experiment_id, technology, detail)
            for technology in technologies
        ]
        heights = [canvas.measure_paragraph(row, text_width, 12) for row in rows]
        padding = (content_rect.bottom - list_top - sum(heights)) / len(rows)
        if padding >= 1:
            break
    tooltip = partial(_build_experiment_tooltip, view, experiment_id) if detail != "full" else None
    interaction_state = elements.register_element(canvas, view, key, rect, interaction, tooltip)
    is_hovered = interaction_state.hovered and interaction.highlighted
    canvas.draw_rect(rect, INK if owner is not None else HOVER if is_hovered else RAISED, LINE, 8)
    _draw_experiment_header(canvas, view, experiment_id, owner, content_rect)
    for tile_id, cell in zip(
        tile_ids, split_into_grid(tiles_rect, len(tile_ids), 1, 3), strict=True
    ):
        tile_tooltip = partial(tooltips.build_tile_tooltip, view, tile_id)
        elements.register_element(canvas, view, (*key, tile_id), cell, interaction, tile_tooltip)
        sprites.draw_tile(canvas, component_index, tile_id, cell)
    canvas.draw_paragraph(turbine_text, content_rect.move_to(y=tiles_rect.bottom + 6), 12)
    y = list_top
    for technology, row, height in zip(technologies, rows, heights, strict=True):
        row_rect = FRect(content_rect.x, y, content_rect.w, height + padding)
        canvas.draw_rect((row_rect.x, y, row_rect.w, 1), LINE, radius=0)
        picture_rect = FRect(row_rect.x, y + 1, _DRAFT_TEXT_INDENT - 5, row_rect.h - 1)
        draw_technology_picture(canvas, technology, picture_rect, owner is None)
        text_rect = (row_rect.x + _DRAFT_TEXT_INDENT, y + padding / 2, text_width, 0)
        canvas.draw_paragraph(row, text_rect, 12, PAPER if owner is None else MUTED)
        y = row_rect.bottom
    elements.draw_outline(canvas, rect, interaction, interaction_state, 8)


def _draw_experiment_header(
    canvas: Canvas, view: NucleumViewModel, experiment_id: str, owner: int | None, area: FRect
) -> None:
    canvas.draw_icon(get_experiment_icon(experiment_id), (area.x + 18, area.y + 19), 38, BRASS)
    title = format_experiment_title(experiment_id)
    title_rect = canvas.draw_text(title, (area.x + 42, area.y + 10), 17, BRASS, TITLE)
    goal = view.state.component_index.experiments[experiment_id].goal
    subtitle: Content = ""
    if owner is not None:
        subtitle = format_rich_text(_("Taken by {who}"), who=view.format_seat_name(owner))
    elif goal.count in _STRATEGY_SUMMARIES:
        subtitle = _(_STRATEGY_SUMMARIES[goal.count])
    canvas.draw_text(subtitle, (title_rect.x, area.y + 30), 13, max_width=area.w - 42)


def _split_technology_grid(area: FRect, technology_count: int, gap: float) -> list[FRect]:
    return split_into_grid(area, ceil(technology_count / 2), 2, gap)[:technology_count]


def draw_technology_choice(canvas: Canvas, view: NucleumViewModel, area: FRect) -> None:
    """Draw a card in `area` for each of the viewer's technologies, highlighting those that the
    pending reward can unlock.
    """
    player, component_index = view.player, view.state.component_index
    technologies = component_index.technologies[player.experiment]
    for technology, rect in zip(
        technologies, _split_technology_grid(area, len(technologies), 6), strict=True
    ):
        interaction = interactions.get_technology_interaction(view, technology)
        interaction_state = elements.register_element(
            canvas, view, ("technology", technology.id), rect, interaction
        )
        is_available = interaction.highlighted
        fill = INK if not is_available else HOVER if interaction_state.hovered else RAISED
        canvas.draw_rect(rect, fill, LINE, 8)
        picture_rect = FRect(rect.x + 8, rect.y + 7, 42, 42)
        draw_technology_picture(canvas, technology, picture_rect, is_available)
        x, text_width = picture_rect.right + 9, rect.right - picture_rect.right - 15
        name, name_colour = get_technology_name(technology), BRASS if is_available else MUTED
        canvas.draw_text(name, (x, rect.y + 18), 16, name_colour, TITLE, max_width=text_width)
        status: RichText = [_("Level {n}").format(n=technology.level)]
        if technology.id in player.technologies:
            status = [Icon("check", URANIUM), " ", _("Already unlocked.")]
        elif not interaction.on_click:
            status = [Icon("lock"), " ", *status]
        elif not is_available:
            status += [", ", Span(_("unusable now"), WARNING)]
        canvas.draw_text(status, (x, rect.y + 38), 12, MUTED, max_width=text_width)
        canvas.draw_paragraph(
            descriptions.format_technology(component_index, player.experiment, technology),
            (rect.x + 9, picture_rect.bottom + 4, rect.w - 16, 0),
            13,
            PAPER if is_available else MUTED,
            max_lines=3,
        )
        elements.draw_outline(canvas, rect, interaction, interaction_state, 8)


def draw_technologies(canvas: Canvas, view: NucleumViewModel, player: Player, area: FRect) -> None:
    """Draw the technologies of `player` in two columns, each with its name and short effect."""
    if not player.experiment:
        canvas.draw_text(_("No Experiment yet"), area.center, 13, MUTED, anchor="center")
        return
    component_index, experiment_id = view.state.component_index, player.experiment
    technologies = component_index.technologies[experiment_id]
    cells = split_into_grid(area, 2, ceil(len(technologies) / 2), 2)
    for technology, rect in zip(technologies, cells, strict=False):
        is_unlocked = technology.id in player.technologies
        # The choice cards own the "technology" keys while a reward is pending.
        kind = "board_technology" if view.open_choice == "technology" else "technology"
        tooltip = partial(_build_technology_tooltip, view, experiment_id, technology)
        elements.register_element(canvas, view, (kind, technology.id), rect, tooltip=tooltip)
        canvas.draw_rect(rect, blend_colours(RAISED, URANIUM, 0.1) if is_unlocked else INK, None, 5)
        picture_rect = FRect(rect.x + 2, rect.y + 1, rect.h - 2, rect.h - 2)
        draw_technology_picture(canvas, technology, picture_rect, is_unlocked)
        x, line_offset = picture_rect.right + 5, max(7, rect.h * 0.22)
        status: RichText = (
            [Icon("check", URANIUM)]
            if is_unlocked
            else phrases.format_amount_short("technology", technology.level)
        )
        status_rect = canvas.draw_text(
            status, (rect.right - 4, rect.centery - line_offset), 12, MUTED, anchor="midright"
        )
        canvas.draw_text(
            get_technology_name(technology),
            (x, rect.centery - line_offset),
            12,
            BRASS if is_unlocked else MUTED,
            BOLD,
            max_width=status_rect.x - x - 2,
        )
        canvas.draw_text(
            descriptions.format_technology_short(component_index, technology),
            (x, rect.centery + line_offset),
            12,
            PAPER if is_unlocked else MUTED,
            max_width=rect.right - x - 2,
        )


def draw_summary(canvas: Canvas, view: NucleumViewModel, player: Player, area: FRect) -> None:
    """Draw the picture of each technology of `player` along the bottom of `area`."""
    technologies = view.state.component_index.technologies.get(player.experiment, ())
    for index, technology in enumerate(technologies):
        pitch = area.w / len(technologies)
        rect = FRect(area.x + index * pitch, area.bottom - 18, pitch, 18)
        draw_technology_picture(canvas, technology, rect, technology.id in player.technologies)
