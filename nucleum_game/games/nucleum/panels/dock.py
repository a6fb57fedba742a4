"""The bottom panels: player board, decision card, hand and contracts, or one wide panel."""

from functools import partial

from pygame import FRect

from nucleum_game.games.nucleum.layout import Layout
from nucleum_game.games.nucleum.map.targets import get_hovered_preview
from nucleum_game.games.nucleum.panels import baron as baron_panel
from nucleum_game.games.nucleum.panels import (
    contracts,
    decision,
    experiments,
    hand,
    planner,
    player_board,
    selection_card,
)
from nucleum_game.games.nucleum.view_model import NucleumViewModel
from nucleum_game.table.animation.player import MAP_VIEWPORT_KEY
from nucleum_game.table.floating_panel import SHADOW_MARGIN, draw_floating_panel
from nucleum_game.table.layout import GAP, MARGIN
from nucleum_game.table.redraw_schedule import RedrawDelay
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import ElementKey
from rules.nucleum.component_index import TRACKS
from rules.nucleum.position import Player

_BARON_RESOURCES = ("thaler", "workers")
"""The counters on a Baron's board, which replace a player's income tracks."""
_SHORT_CARD_HEIGHT, _TALL_CARD_HEIGHT = 56, 98
_MAX_CHOICE_SIZES = {"experiment": (1340, 540), "technology": (1340, 244)}
_LIFT_MARGIN = 24
"""The distance by which the hand's layer extends upwards, for a lifted tile."""


def draw_dock(canvas: Canvas, view: NucleumViewModel, layout: Layout) -> None:
    player, settings = view.state.players[view.displayed_seat], view.context.settings.current
    if planner_and_plan := view.get_energize_plan():
        _delete_element_rects(view, "hand", "slot", "held", "piece", "use", "board")
        draw_planner = partial(planner.draw_planner, canvas, view, *planner_and_plan)
        draw_floating_panel(canvas, "dock", layout.dock, draw_planner, view.cache_key)
    elif player.is_baron:
        _delete_element_rects(view, "hand", "slot", "held", "piece", "use", "board")
        deltas = view.animation_player.list_pending_deltas(player.seat, *_BARON_RESOURCES)
        draw_baron = partial(baron_panel.draw_panel, canvas, view, player)
        cache_key = view.cache_key, deltas, settings.baron_speed
        draw_floating_panel(canvas, "dock", layout.dock, draw_baron, cache_key)
    else:
        play_area = canvas.convert_to_unit_rect(view.element_rects[MAP_VIEWPORT_KEY])
        _draw_choice_cards(canvas, view, play_area)
        if ("board",) not in view.element_rects:
            # A wide panel deleted the rectangles, which only a redraw restores.
            canvas.discard_layers(*(("dock", name) for name in ("board", "held", "card", "hand")))
        _draw_board_panel(canvas, view, player, layout.player_board)
        _draw_contracts_panel(canvas, view, layout.held_contracts)
        _draw_card_and_hand(canvas, view, player, layout.hand)


def _delete_element_rects(view: NucleumViewModel, *kinds: str) -> None:
    """Delete the `view.element_rects` entries of `kinds`, so that animations do not target hidden
    elements.

    The kind "board" includes the income markers.
    """
    for key in list(view.element_rects):
        if key[0] in kinds or ("board" in kinds and key[-1] in TRACKS):
            del view.element_rects[key]


def _get_hovered_key(view: NucleumViewModel, kind: str) -> ElementKey | None:
    key = view.context.scenes.pointer.hovered
    return key if key and key[0] == kind else None


def _draw_board_panel(canvas: Canvas, view: NucleumViewModel, player: Player, rect: FRect) -> None:
    def draw_content(area: FRect) -> None:
        _delete_element_rects(view, "slot", "piece", "board")
        player_board.draw_board(canvas, view, player, area.inflate(0, 4))

    cache_key = (
        view.cache_key,
        view.context.settings.current.follow_active_board,
        view.animation_player.filter_hidden_keys("slot"),
        view.animation_player.list_pending_deltas(player.seat, *TRACKS),
    )
    deferred = view.redraw_schedule.is_deferred(RedrawDelay.PLAYER_BOARD)
    draw_floating_panel(canvas, ("dock", "board"), rect, draw_content, cache_key, deferred=deferred)


def _draw_contracts_panel(canvas: Canvas, view: NucleumViewModel, rect: FRect) -> None:
    """Draw the held contracts in `rect`, or the railway preview while a selected tile hovers over a
    space.
    """
    preview = get_hovered_preview(view) if view.selection.tile else None

    def draw_content(area: FRect) -> None:
        _delete_element_rects(view, "held")
        if preview:
            selection_card.draw_railway_preview(canvas, view, *preview, rect)
        else:
            contracts.draw_contract_slots(canvas, view, area.inflate(4, 4))

    cache_key = (
        view.cache_key,
        preview and preview[0].id,
        view.animation_player.filter_hidden_keys("held"),
    )
    accent = view.get_seat_colour(view.viewer_seat) if preview else None
    draw_floating_panel(canvas, ("dock", "held"), rect, draw_content, cache_key, accent=accent)


def _draw_card_and_hand(
    canvas: Canvas, view: NucleumViewModel, player: Player, area: FRect
) -> None:
    card_height = _TALL_CARD_HEIGHT if decision.needs_tall_card(view) else _SHORT_CARD_HEIGHT
    card_rect = FRect(area.topleft, (area.w, card_height))
    hand_rect = FRect(area.x, card_rect.bottom + GAP, area.w, area.h - card_height - 2)

    def draw_card(_area: FRect) -> None:
        _delete_element_rects(view, "use")
        decision.draw_decision_card(canvas, view, card_rect)

    def draw_hand(_canvas: Canvas) -> None:
        _delete_element_rects(view, "hand")
        hand.draw_hand(canvas, view, player, hand_rect)

    card_key = view.cache_key, _get_hovered_key(view, "milestone")
    draw_floating_panel(canvas, ("dock", "card"), card_rect, draw_card, card_key)
    canvas.draw_transparent_layer(
        ("dock", "hand"),
        (view.cache_key, view.animation_player.filter_hidden_keys("hand")),
        hand_rect.inflate(2 * SHADOW_MARGIN, 0).union(hand_rect.move(0, -_LIFT_MARGIN)),
        draw_hand,
    )


def _draw_choice_cards(canvas: Canvas, view: NucleumViewModel, play_area: FRect) -> None:
    """Draw the Experiment or technology cards in `play_area` if `view.open_choice` is set,
    discarding the hotspots under them.
    """
    if not (choice := view.open_choice):
        return
    bounds = play_area.inflate(-2 * MARGIN, -2 * GAP)
    rect = FRect((0, 0), _MAX_CHOICE_SIZES[choice]).move_to(midbottom=bounds.midbottom).clip(bounds)
    canvas.discard_covered_hotspots(rect)
    draw_cards = (
        experiments.draw_draft if choice == "experiment" else experiments.draw_technology_choice
    )
    draw_floating_panel(canvas, "choice", rect, partial(draw_cards, canvas, view), view.cache_key)
