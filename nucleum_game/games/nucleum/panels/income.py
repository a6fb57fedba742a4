"""The income tab of the player board: played tiles and income tracks."""

from functools import partial

from pygame import FRect

from nucleum_game.games.nucleum import interactions, sprites, tooltips
from nucleum_game.games.nucleum.text import descriptions, phrases
from nucleum_game.games.nucleum.view_model import NucleumViewModel
from nucleum_game.i18n import _
from nucleum_game.table import interaction as elements
from nucleum_game.ui.badges import split_into_grid
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Tooltip
from nucleum_game.ui.rich_text import RichText, format_rich_text, join_rich_text
from nucleum_game.ui.text import Content, Icon, Span
from nucleum_game.ui.theme import (
    BODY,
    BOLD,
    BRASS,
    FAINT,
    INK,
    LINE,
    MUTED,
    PAPER,
    RAISED,
)
from rules.nucleum import recharge
from rules.nucleum.component_index import TRACKS
from rules.nucleum.components import Reward
from rules.nucleum.moves import AdvanceIncome
from rules.nucleum.position import Player

_SPACE_HEIGHT = 9


def draw_income(canvas: Canvas, view: NucleumViewModel, player: Player, area: FRect) -> None:
    pitch = area.w / (view.state.component_index.last_income_space + 1)
    slots_rect = FRect(area.topleft, (area.w, min(pitch, 25)))
    _draw_slots(canvas, view, player, slots_rect, pitch)
    tracks_rect = FRect(area.x, slots_rect.bottom + 2, area.w, area.h - slots_rect.h - 3)
    for track_index, row_rect in enumerate(split_into_grid(tracks_rect, 1, len(TRACKS), 2)):
        _draw_track(canvas, view, player, track_index, row_rect, pitch)


def draw_summary(canvas: Canvas, view: NucleumViewModel, player: Player, area: FRect) -> None:
    """Draw the number of played tiles and the current income of `player` in `area`."""
    played_text = _("{n} played").format(n=len(player.played))
    canvas.draw_text(
        [Icon("tile"), " ", played_text], (area.right, area.y + 7), 12, MUTED, anchor="midright"
    )
    income_text = _format_gain(recharge.compute_income(view.state, player))
    canvas.draw_text(income_text, (area.x + 1, area.bottom - 8), 13, PAPER, BOLD, max_width=area.w)


def _format_gain(reward: Reward) -> RichText:
    return phrases.format_rewards_short(reward) or phrases.format_amount_short("vp", 0)


def _draw_slots(
    canvas: Canvas, view: NucleumViewModel, player: Player, row_rect: FRect, pitch: float
) -> None:
    """Draw the tile slots, each above the track entries that its tile unlocks."""
    component_index = view.state.component_index
    interaction = (
        interactions.get_board_slot_interaction(view)
        if player.seat == view.viewer_seat
        else interactions.NO_INTERACTION
    )
    for slot, last_entry_index in enumerate(component_index.boards.income.reach[:-1]):
        rect = FRect(
            row_rect.x + (last_entry_index + 1 if slot else 0) * pitch,
            row_rect.y,
            2 * pitch - 2,
            row_rect.h - 1,
        )
        key = ("slot", player.seat, slot)
        if slot < len(player.played) and key not in view.animation_player.hidden_keys:
            tile_id = player.played[slot]
            elements.register_element(
                canvas, view, key, rect, tooltip=partial(tooltips.build_tile_tooltip, view, tile_id)
            )
            sprites.draw_tile(canvas, component_index, tile_id, rect)
            continue
        slot_interaction = (
            interaction if slot == len(player.played) else interactions.NO_INTERACTION
        )
        help_text = _("Tiles played here give both their actions, and open more of your income.")
        interaction_state = elements.register_element(
            canvas, view, key, rect, slot_interaction, partial(Tooltip, _("Tile slot"), [help_text])
        )
        canvas.draw_rect(rect, INK, LINE, 4)
        if slot_interaction.highlighted:
            canvas.draw_icon("plus", rect.center, 12, BRASS)
        elements.draw_outline(canvas, rect, slot_interaction, interaction_state, 4)


def _get_entry_reward(view: NucleumViewModel, track_index: int, entry_index: int) -> Reward:
    track = view.state.component_index.tracks[track_index]
    thaler, workers = (
        values[entry_index] if values else 0 for values in (track.thaler, track.workers)
    )
    return Reward(track.vp[entry_index], thaler, workers)


def _build_track_tooltip(view: NucleumViewModel, player: Player, track_index: int) -> Tooltip:
    state, income = view.state, view.state.component_index.boards.income
    current_reward = _get_entry_reward(
        view, track_index, recharge.get_income_indices(state, player)[track_index]
    )
    max_reward = _get_entry_reward(view, track_index, player.income[track_index] - 1)
    further_gains = [
        _format_gain(_get_entry_reward(view, track_index, entry_index))
        for entry_index in range(
            player.income[track_index], state.component_index.last_income_space
        )
    ]
    bonus_template = _("Its last spaces score {points} VP at the end.")
    lines: list[Content] = [
        format_rich_text(
            _("A Recharge now pays {gain}."),
            gain=phrases.format_rewards(current_reward) or _("nothing"),
        ),
        format_rich_text(
            _("With enough tiles played it pays {gain}."),
            gain=phrases.format_rewards(max_reward) or _("nothing"),
        ),
        tooltips.format_muted(
            _("It pays the last value that you have reached and that lies under a played tile.")
        ),
        format_rich_text(_("Further spaces pay {gains}."), gains=join_rich_text(further_gains))
        if further_gains
        else "",
        tooltips.format_muted(
            bonus_template.format(points="/".join(map(str, income.end_vp.values())))
        ),
    ]
    return Tooltip(descriptions.get_action_name(TRACKS[track_index]), lines)


def _draw_track(
    canvas: Canvas,
    view: NucleumViewModel,
    player: Player,
    track_index: int,
    row_rect: FRect,
    pitch: float,
) -> None:
    state, track, seat = view.state, TRACKS[track_index], player.seat
    interaction = (
        interactions.create_move_interaction(view, AdvanceIncome(track))
        if seat == view.viewer_seat
        else interactions.NO_INTERACTION
    )
    interaction_state = elements.register_element(
        canvas,
        view,
        ("track", seat, track),
        row_rect,
        interaction,
        partial(_build_track_tooltip, view, player, track_index),
    )
    space = view.animation_player.get_displayed_count(seat, track, player.income[track_index])
    paying_index = min(recharge.get_income_indices(state, player)[track_index], space - 1)
    text_y, colour = row_rect.y + 8, view.get_seat_colour(seat)
    gain_text = _format_gain(_get_entry_reward(view, track_index, paying_index))
    status: RichText = [Span(_("pays now"), MUTED, BODY), " ", *gain_text]
    if end_vp := state.component_index.boards.income.end_vp.get(space):
        status += format_rich_text(_(", {n}{vp} at the end"), n=end_vp)
    status_rect = canvas.draw_text(
        status, (row_rect.right - 2, text_y), 13, PAPER, BOLD, "midright"
    )
    label: RichText = [Icon(track), " ", descriptions.get_action_name(track)]
    canvas.draw_text(label, (row_rect.x, text_y), 13, max_width=status_rect.x - row_rect.x - 4)
    for entry_index in range(state.component_index.last_income_space):
        cell = FRect(row_rect.x + entry_index * pitch, text_y + 9, pitch - 2, _SPACE_HEIGHT)
        # A reached space is filled if a played tile unlocks it, and outlined otherwise.
        fill = colour if entry_index <= paying_index else RAISED
        canvas.draw_rect(cell, fill, colour if entry_index < space else None, 3, 1.5)
        if entry_index == space - 1:
            view.element_rects["counter", seat, track] = canvas.convert_to_pixel_rect(cell)
        if entry_index + 1 in state.component_index.boards.income.end_vp:
            canvas.draw_circle(cell.center, 2, INK if entry_index <= paying_index else BRASS)
    canvas.draw_icon("flag", (row_rect.right - pitch / 2, text_y + 14), 11, FAINT)
    elements.draw_outline(canvas, row_rect.inflate(4, 0), interaction, interaction_state, 4)
