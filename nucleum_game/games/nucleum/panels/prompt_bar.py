"""Nucleum's prompt bar: the prompt, undo, and the End turn or Skip button."""

from functools import partial

from pygame import FRect

from nucleum_game.games.nucleum.layout import Layout
from nucleum_game.games.nucleum.prompts import format_prompt
from nucleum_game.games.nucleum.view_model import NucleumViewModel
from nucleum_game.i18n import _
from nucleum_game.table.prompt_bar import draw_controls, draw_main_button, draw_prompt
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Action
from rules.nucleum import tasks
from rules.nucleum.advice import forecast
from rules.nucleum.moves import END_TURN, SKIP


def draw_prompt_bar(
    canvas: Canvas, view: NucleumViewModel, layout: Layout, show_results: Action
) -> None:
    cancel_label = _("Cancel") if view.can_cancel else ""
    if not cancel_label and view.is_inspecting_other_board:
        cancel_label = _("Back")
    get_prompt = partial(format_prompt, view)
    draw_prompt(canvas, view, layout.prompt, get_prompt, cancel_label, layout.hand.centerx)
    draw_controls(
        canvas, view, layout.controls, show_results, partial(_draw_turn_button, canvas, view)
    )


def _draw_turn_button(canvas: Canvas, view: NucleumViewModel, button_rect: FRect) -> None:
    state = view.state
    if view.task:
        for move in (END_TURN, SKIP):
            if move in state.legal_moves():
                label = _("End turn") if move == END_TURN else _get_skip_label(view.task)
                is_turn_complete = move == END_TURN and not forecast.list_forfeited_moves(
                    state, move
                )
                draw_main_button(
                    canvas,
                    ("end_turn",) if move == END_TURN else ("skip",),
                    button_rect,
                    label,
                    partial(view.submit_end_move, move),
                    is_turn_complete,
                    shortcut="e",
                    debounce=True,
                )
    if view.is_narrating:
        draw_main_button(
            canvas, ("skip_baron",), button_rect, _("Skip ahead"), view.skip_animations
        )
    elif not view.is_over and not (view.task and {END_TURN, SKIP} & {*state.legal_moves()}):
        draw_main_button(
            canvas,
            ("end_turn",),
            button_rect,
            _("End turn"),
            None,
            disabled_reason=_get_end_turn_disabled_reason(view.task),
        )


def _get_end_turn_disabled_reason(task: tasks.Task | None) -> str:
    match task:
        case tasks.Turn():
            return _("First play a tile, lay a railway or Recharge.")
        case None:
            return _("There is no turn of yours to end yet.")
        case _:
            return _("Finish the current step first.")


def _get_skip_label(task: tasks.Task) -> str:
    match task:
        case tasks.BuyTile():
            return _("One is enough")
        case tasks.PickSpace():
            return _("Keep the tile")
        case _:
            return _("Skip")
