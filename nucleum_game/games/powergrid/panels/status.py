"""The status block's row of phases."""

from functools import partial

from pygame import FRect

from nucleum_game.games.powergrid.text import phrases
from nucleum_game.games.powergrid.view_model import PowerGridViewModel
from nucleum_game.i18n import N_, _
from nucleum_game.table import interaction
from nucleum_game.ui.badges import split_into_grid
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Tooltip
from nucleum_game.ui.theme import BOLD, BRASS, FAINT, INK, MUTED, RAISED

_PHASE_DESCRIPTIONS = {
    "auction": N_("Each player may buy one plant. The leader offers first."),
    "resources": N_("Everyone buys fuel. The last in the order goes first."),
    "building": N_("Everyone builds in new cities. The last in the order goes first."),
    "bureaucracy": N_("Everyone runs plants and is paid by the cities that they power."),
}


def draw_status_row(canvas: Canvas, view: PowerGridViewModel, area: FRect) -> None:
    state = view.state
    cells = split_into_grid(area, len(phrases.PHASES), 1, 3)
    for cell, (phase, (_icon, name)) in zip(cells, phrases.PHASES.items(), strict=True):
        is_current = phase == state.phase
        get_tooltip = partial(Tooltip, _(name), [_(_PHASE_DESCRIPTIONS[phase])])
        interaction.register_element(canvas, view, ("phase", phase), cell, tooltip=get_tooltip)
        canvas.draw_rect(cell, BRASS if is_current else RAISED, radius=cell.h / 2)
        text_colour = INK if is_current else MUTED if state.round else FAINT
        canvas.draw_text(_(name), cell.center, 12, text_colour, BOLD, "center", cell.w - 6)
