"""The seat cards and the resource conversion buttons."""

from functools import partial

from pygame import FRect

from nucleum_game.games.nucleum import baron_sprites, baron_tooltips, tooltips
from nucleum_game.games.nucleum.interactions import QuotedInteraction
from nucleum_game.games.nucleum.panels.experiments import get_experiment_icon
from nucleum_game.games.nucleum.text import phrases
from nucleum_game.games.nucleum.view_model import NucleumViewModel
from nucleum_game.i18n import _
from nucleum_game.table import interaction as elements
from nucleum_game.table import seat_cards
from nucleum_game.table.extension import SeatStatusProvider
from nucleum_game.table.floating_panel import PANEL_RADIUS, draw_floating_panel
from nucleum_game.ui.badges import split_into_grid
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.dialog import Dialog, DialogButton
from nucleum_game.ui.hotspots import Tooltip
from nucleum_game.ui.rich_text import format_rich_text
from nucleum_game.ui.text import Content, Icon
from nucleum_game.ui.theme import BOLD, INK, MUTED, PAPER, TITLE, blend_colours, replace_alpha
from nucleum_game.ui.widgets import draw_button
from rules.nucleum import scoring
from rules.nucleum.moves import CONVERT_WORKER, ConvertUranium
from rules.nucleum.position import Player

_WIDE_CARD_WIDTH = 290
_ANIMATED_COUNTERS = ("vp", "thaler", "workers", "uranium", "achievements")


def draw_seats(
    canvas: Canvas, view: NucleumViewModel, area: FRect, seat_status: SeatStatusProvider | None
) -> None:
    seat_cards.draw_seat_cards(
        canvas,
        view,
        area,
        seat_status,
        lambda seat, rect: _draw_seat_card(canvas, view, view.state.players[seat], rect),
        lambda seat: view.animation_player.list_pending_deltas(seat, *_ANIMATED_COUNTERS),
    )


def draw_conversions(canvas: Canvas, view: NucleumViewModel, rect: FRect) -> None:
    draw_floating_panel(
        canvas,
        "convert",
        rect,
        lambda area: _draw_conversion_buttons(canvas, view, area.inflate(6, 6)),
        view.cache_key,
    )


def _draw_seat_card(canvas: Canvas, view: NucleumViewModel, player: Player, rect: FRect) -> None:
    seat, colour = player.seat, view.get_seat_colour(player.seat)
    interaction = QuotedInteraction(partial(view.toggle_board, seat))
    tooltip = partial(
        baron_tooltips.build_seat_tooltip if player.is_baron else tooltips.build_seat_tooltip,
        view,
        player,
    )
    if elements.register_element(canvas, view, ("seat", seat), rect, interaction, tooltip).hovered:
        canvas.draw_rect(rect, border=PAPER, radius=PANEL_RADIUS, width=2)
    is_wide = rect.w >= _WIDE_CARD_WIDTH
    emblem_size = 46 if is_wide else 36
    emblem_rect = FRect(rect.x + 6, 0, emblem_size, emblem_size).move_to(centery=rect.centery)
    _draw_emblem(canvas, view, player, emblem_rect)
    score_left = _draw_score(canvas, view, player, rect, is_wide)

    left, y = emblem_rect.right + 6, rect.y + 16
    canvas.draw_icon(view.get_seat_icon_name(seat), (left + 7, y), 12, colour)
    name_rect = canvas.draw_text(
        view.match.seats[seat].label,
        (left + 17, y),
        15,
        PAPER,
        BOLD,
        max_width=score_left - left - 20,
    )
    summary = _format_turn_summary(view, player)
    if name_rect.right + canvas.measure_text(summary, 12).x + 14 < score_left:
        canvas.draw_text(summary, (name_rect.right + 10, y), 12, MUTED)
    right = rect.right - (84 if is_wide else 42)
    _draw_counters(canvas, view, player, FRect(left, rect.y + 30, right - left, 20))


def _draw_emblem(canvas: Canvas, view: NucleumViewModel, player: Player, rect: FRect) -> None:
    """Draw the Baron's portrait, or the player's Experiment in a ring of the seat's colour."""
    colour, radius = view.get_seat_colour(player.seat), rect.w / 2
    if player.is_baron:
        baron_sprites.draw_portrait(canvas, rect.inflate(-2, -2), colour)
        return
    is_active = view.is_active(player.seat)
    fill = blend_colours(INK, colour, 0.55 if is_active else 0.24)
    canvas.draw_circle(rect.center, radius, fill, colour, 2)
    canvas.draw_circle(rect.center, radius - 4, border=replace_alpha(colour, 90))
    icon_name = get_experiment_icon(player.experiment) if player.experiment else "human"
    canvas.draw_icon(icon_name, rect.center, rect.w * 0.64, PAPER if is_active else colour)


def _draw_score(
    canvas: Canvas, view: NucleumViewModel, player: Player, rect: FRect, is_wide: bool
) -> float:
    """Draw the VP of `player` and, during play, the forecast at the right of `rect`.

    Return the VP text's left x coordinate.
    """
    seat, forecast_state = player.seat, view.forecast_state
    vp = scoring.compute_score(view.state, player).total if view.is_over else player.vp
    vp_text = str(view.animation_player.get_displayed_count(seat, "vp", vp))
    y = rect.y + 17
    score_rect = canvas.draw_text(vp_text, (rect.right - 26, y), 24, PAPER, TITLE, "midright")
    canvas.draw_icon("vp", (rect.right - 16, y), 17)
    view.element_rects["counter", seat, "vp"] = canvas.convert_to_pixel_rect(score_rect)
    has_started = view.state.round if player.is_baron else player.experiment
    if has_started and not forecast_state.is_over:
        compute_score = scoring.compute_score if player.is_baron else scoring.forecast_score
        total = compute_score(forecast_state, forecast_state.players[seat]).total
        text: Content = (
            _("forecast {n}").format(n=total) if is_wide else [Icon("arrow_right"), str(total)]
        )
        canvas.draw_text(text, (rect.right - 8, rect.y + 41), 12, MUTED, anchor="midright")
    return score_rect.x


def _format_turn_summary(view: NucleumViewModel, player: Player) -> Content:
    """Return rich text with the hand size and Recharge count of `player`, or a Baron's Recharge
    count and limit.
    """
    if player.is_baron:
        limit = view.state.component_index.boards.ending.recharges
        return [Icon("recharge"), f"{view.forecast_state.players[player.seat].recharges}/{limit}"]
    return [Icon("tile"), f" {len(player.hand)}  ", Icon("recharge"), f" {player.recharges}"]


def _draw_counters(canvas: Canvas, view: NucleumViewModel, player: Player, area: FRect) -> None:
    seat, amounts = player.seat, {"thaler": player.thaler, "workers": player.workers}
    if player.is_baron:
        amounts["contract"] = player.face_down
    else:
        amounts |= {"uranium": sum(player.cubes), "achievements": player.achievements}
    texts = {
        resource: str(view.animation_player.get_displayed_count(seat, resource, amount))
        for resource, amount in amounts.items()
    }
    digit_count = sum(len(str(amount)) for amount in amounts.values())
    icon_size = 18 if area.w >= 25 * len(amounts) + 10.5 * digit_count else 15
    widths = [
        canvas.measure_text("0" * len(str(n)), icon_size - 2, BOLD).x for n in amounts.values()
    ]
    padding, left = (area.w - sum(widths)) / len(amounts), area.x
    for width, (resource, amount) in zip(widths, amounts.items(), strict=True):
        cell = FRect(left, area.y, width + padding, area.h)
        left = cell.right
        key = "counter", seat, resource
        view.element_rects[key] = canvas.convert_to_pixel_rect(cell)
        if not player.is_baron:
            tooltip = Tooltip(phrases.format_amount(resource, amount))
            on_click = partial(view.toggle_board, seat)
            canvas.add_hotspot(key, cell, on_click, tooltip=tooltip, mouse_only=True)
        icon_name = phrases.RESOURCE_ICONS.get(resource, resource)
        canvas.draw_icon(icon_name, (cell.x + icon_size / 2, cell.centery), icon_size)
        position = cell.x + icon_size + 2, cell.centery
        canvas.draw_text(texts[resource], position, icon_size - 2, PAPER, BOLD)


def _convert_uranium(view: NucleumViewModel, moves: list[ConvertUranium]) -> None:
    if len(moves) == 1:
        view.submit_moves(moves[0])
        return
    buttons = [
        DialogButton(
            f"{site.city.name} ({view.player.cubes[move.mine]})", partial(view.submit_moves, move)
        )
        for move in moves
        if (site := view.player.mines[move.mine])
    ]
    text = _("Which mine gives up one uranium for a worker?")
    view.show_dialog(Dialog(_("Convert uranium"), text, [DialogButton(_("Cancel")), *buttons]))


def _draw_conversion_buttons(canvas: Canvas, view: NucleumViewModel, row_rect: FRect) -> None:
    legal_moves = view.state.legal_moves() if view.task else ()
    uranium_moves = [move for move in legal_moves if isinstance(move, ConvertUranium)]
    canvas.draw_text(_("Convert"), (row_rect.x + 4, row_rect.centery), 12, MUTED, max_width=56)
    left_rect, right_rect = split_into_grid(
        FRect(row_rect.x + 62, row_rect.y, row_rect.w - 62, row_rect.h), 2, 1
    )
    disabled_reason = None if view.task else _("You may convert whenever a decision is yours.")
    draw_button(
        canvas,
        ("convert", "uranium"),
        left_rect,
        format_rich_text("{uranium}{arrow_right}{worker}"),
        partial(_convert_uranium, view, uranium_moves) if uranium_moves else None,
        size=12,
        tooltip=Tooltip(_("Convert uranium"), [_("Give up one uranium for one worker.")]),
        disabled_reason=disabled_reason or _("You have no uranium to spare."),
    )
    draw_button(
        canvas,
        ("convert", "worker"),
        right_rect,
        format_rich_text("{worker}{arrow_right}{thaler}"),
        partial(view.submit_moves, CONVERT_WORKER) if CONVERT_WORKER in legal_moves else None,
        size=12,
        tooltip=Tooltip(_("Convert a worker"), [_("Give up one worker for one Thaler.")]),
        disabled_reason=disabled_reason or _("You have no worker to spare."),
    )
