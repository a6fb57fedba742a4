"""The plant market panel: the current and future markets and the deck size."""

from functools import partial

from pygame import FRect

from nucleum_game.games.powergrid import interactions, sprites, tooltips
from nucleum_game.games.powergrid.view_model import PowerGridViewModel
from nucleum_game.i18n import _
from nucleum_game.table import interaction
from nucleum_game.ui.badges import split_into_grid
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.rich_text import format_rich_text
from nucleum_game.ui.theme import BRASS, INK, LINE, MUTED, TITLE, WARNING, replace_alpha
from rules.powergrid.components import CURRENT_MARKET_SIZE, MARKET_SIZE


def draw_plant_market(canvas: Canvas, view: PowerGridViewModel, area: FRect) -> None:
    state, content_rect = view.state, area.inflate(0, 12).move(0, -2)
    canvas.draw_text(_("Plant market"), (content_rect.x, content_rect.y + 11), 14, BRASS, TITLE)
    deck_text = format_rich_text(_("deck: {n}"), n=state.deck.size)
    deck_rect = canvas.draw_text(
        deck_text, (content_rect.right, content_rect.y + 11), 12, MUTED, anchor="midright"
    )
    interaction.register_element(
        canvas, view, ("deck",), deck_rect, tooltip=partial(tooltips.build_deck_tooltip, view)
    )

    grid_rect = FRect(content_rect.x, content_rect.y + 23, content_rect.w, content_rect.h - 25)
    cells = split_into_grid(grid_rect, CURRENT_MARKET_SIZE, MARKET_SIZE // CURRENT_MARKET_SIZE, 5)
    for cell in cells:
        canvas.draw_rect(cell, None, replace_alpha(LINE, 110))
    for cell, plant in zip(cells, state.market, strict=False):
        key = ("plant", plant.number)
        plant_interaction = interactions.get_market_plant_interaction(view, plant)
        interaction_state = interaction.register_element(
            canvas,
            view,
            key,
            cell,
            plant_interaction,
            partial(tooltips.build_plant_tooltip, view, plant),
        )
        if key not in view.animation_player.hidden_keys:
            sprites.draw_plant_card(canvas, plant, cell, dimmed=plant not in state.current_market)
            interaction.draw_outline(
                canvas, cell.inflate(4, 4), plant_interaction, interaction_state, 8, 2
            )
    if state.is_step_three_pending and state.phase == "auction":
        canvas.draw_rect(cells[-1], INK, WARNING)
        step_text = format_rich_text(_("Step {n}"), n=3)
        canvas.draw_text(step_text, cells[-1].center, 15, WARNING, TITLE, "center", cells[-1].w - 6)
