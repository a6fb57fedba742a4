"""The Baron's board panel and the lower part of the Baron's seat card."""

from functools import partial
from math import ceil

from pygame import FRect

from nucleum_game.games.nucleum import baron_sprites, baron_tooltips, sprites, tooltips
from nucleum_game.games.nucleum.narration import BaronStep
from nucleum_game.games.nucleum.text import baron_messages as messages
from nucleum_game.games.nucleum.text import descriptions, phrases
from nucleum_game.games.nucleum.view_model import NucleumViewModel
from nucleum_game.i18n import N_, _, ngettext
from nucleum_game.storage.settings import SPEEDS
from nucleum_game.table import interaction as elements
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Tooltip
from nucleum_game.ui.rich_text import RichText, format_rich_text, join_rich_text
from nucleum_game.ui.text import Icon, Span
from nucleum_game.ui.theme import BOLD, BRASS, ELECTRIC, FAINT, MUTED, PAPER, RAISED, TITLE
from nucleum_game.ui.widgets import draw_tabs
from rules.nucleum import scoring
from rules.nucleum.advice import baron as advice
from rules.nucleum.baron import building
from rules.nucleum.baron.queue import STOPBLOCK
from rules.nucleum.component_index import BUILDING_KINDS
from rules.nucleum.position import Player

_NEXT_TURN_TEXTS = {
    "roll": N_("Next turn he rolls for a tile before the stopblock."),
    "recharge": N_("Next turn he recharges."),
    "last": N_("His next turn is his last: he only energizes, for free."),
    "none": "",
}
_PORTRAIT_WIDTH, _CARD_WIDTH, _MAX_TILE_WIDTH, _BULLET_WIDTH = 104, 250, 90, 14
_REASON_SIZES = (15, 14, 13, 12)


def draw_panel(canvas: Canvas, view: NucleumViewModel, baron: Player, area: FRect) -> None:
    step = view.baron_step
    step = step if step and step.seat == baron.seat else None
    _draw_portrait(canvas, view, baron, FRect(area.topleft, (_PORTRAIT_WIDTH, area.h)))
    card_rect = FRect(area.right - _CARD_WIDTH, area.y, _CARD_WIDTH, area.h)
    left = area.x + _PORTRAIT_WIDTH + 10
    content_rect = FRect(left, area.y, card_rect.x - left - 10, area.h)
    footer_rect = FRect(left, area.bottom - 40, content_rect.w, 40)
    if step:
        _draw_die_and_card(canvas, view, step, card_rect)
        reasons = messages.format_reasons(view.state, step.reasons)
        if _measure_reasons(canvas, reasons, footer_rect.w, _REASON_SIZES[0]) > footer_rect.h + 1:
            _draw_reasons(canvas, reasons, content_rect)
            return
        _draw_reasons(canvas, reasons, footer_rect)
    else:
        _draw_next_turn(canvas, view, baron, footer_rect)
        _draw_stacks_and_speed(canvas, view, baron, card_rect)
    _draw_counters(canvas, view, baron, FRect(content_rect.topleft, (content_rect.w, 24)))
    _draw_queue(canvas, view, baron, step, FRect(left, area.y + 28, content_rect.w, 66))


def _measure_reasons(canvas: Canvas, reasons: list[RichText], width: float, size: float) -> float:
    return sum(canvas.measure_paragraph(reason, width - _BULLET_WIDTH, size) for reason in reasons)


def _draw_reasons(canvas: Canvas, reasons: list[RichText], area: FRect) -> None:
    """Draw `reasons` as a list in the largest font that fits `area`, or else as one paragraph."""
    for size in _REASON_SIZES:
        height = _measure_reasons(canvas, reasons, area.w, size)
        if height <= area.h + 1:
            break
    else:
        reasons = [join_rich_text(reasons, "  ")]
        height = _measure_reasons(canvas, reasons, area.w, size)
    y = area.centery - height / 2
    for reason in reasons:
        canvas.draw_circle((area.x + 4, y + size * 0.68), 2.5, BRASS)
        text_rect = (area.x + _BULLET_WIDTH, y, area.w - _BULLET_WIDTH, 0)
        y += canvas.draw_paragraph(reason, text_rect, size)


def _draw_portrait(canvas: Canvas, view: NucleumViewModel, baron: Player, area: FRect) -> None:
    state, colour = view.state, view.get_seat_colour(baron.seat)
    elements.register_element(
        canvas,
        view,
        ("baron",),
        area,
        tooltip=partial(baron_tooltips.build_challenges_tooltip, state),
    )
    portrait_rect = FRect(area.topleft, (area.w, area.h - 42))
    baron_sprites.draw_portrait(canvas, portrait_rect, colour)
    name = view.match.seats[baron.seat].label
    canvas.draw_text(
        name, (area.centerx, portrait_rect.bottom + 13), 13, colour, BOLD, "center", area.w
    )
    challenge_count = len(state.solo.challenges)
    challenge_text = ngettext("{n} challenge", "{n} challenges", challenge_count).format(
        n=challenge_count
    )
    position = (area.centerx, portrait_rect.bottom + 31)
    canvas.draw_text(
        challenge_text if challenge_count else _("no challenges"),
        position,
        11,
        MUTED,
        anchor="center",
    )


def _draw_counters(canvas: Canvas, view: NucleumViewModel, baron: Player, row_rect: FRect) -> None:
    state = view.state
    rules = view.state.solo.rules
    get_displayed_count = partial(view.animation_player.get_displayed_count, baron.seat)
    max_recharges = state.component_index.boards.ending.recharges
    forecast_baron = view.forecast_state.players[baron.seat]
    thaler_help = _("Urbanize, Industrialize and Energize cost him {n}{thaler} each.")
    contract_help = _("He scores them at once, and discards them when he recharges.")
    recharge_help = _("“{condition}” triggers the end of the game.")
    chips: list[tuple[str, RichText, Tooltip]] = [
        (
            "thaler",
            format_rich_text(
                _("{thaler} {n} Thaler"), n=get_displayed_count("thaler", baron.thaler)
            ),
            Tooltip(_("Thaler"), [format_rich_text(thaler_help, n=rules.action_cost)]),
        ),
        (
            "workers",
            [
                Icon("worker"),
                " ",
                phrases.format_amount("workers", get_displayed_count("workers", baron.workers)),
            ],
            Tooltip(_("Workers"), [_("Each railway takes one.")]),
        ),
        (
            "contracts",
            format_rich_text(
                _("{contract} {n}/{most} contracts"), n=baron.face_down, most=rules.contract_limit
            ),
            Tooltip(_("Contracts"), [contract_help]),
        ),
        (
            "recharges",
            format_rich_text(
                _("{recharge} {n}/{most} Recharges"),
                n=forecast_baron.recharges,
                most=max_recharges,
            ),
            Tooltip(
                _("Recharges"),
                [recharge_help.format(condition=messages.format_condition(state, "recharges"))],
            ),
        ),
        (
            "forecast",
            format_rich_text(
                _("{vp} forecast {n}"),
                n=scoring.compute_score(view.forecast_state, forecast_baron).total,
            ),
            baron_tooltips.build_forecast_tooltip(view, baron),
        ),
    ]
    widths = [canvas.measure_text(label, 11.5, BOLD).x for _name, label, _tooltip in chips]
    padding, x = (row_rect.w + 3 - sum(widths)) / len(chips), row_rect.x
    for (name, label, tooltip), width in zip(chips, widths, strict=True):
        rect = FRect(x, row_rect.y, width + padding - 3, row_rect.h)
        x += width + padding
        canvas.add_hotspot(("baron", name), rect, tooltip=tooltip)
        canvas.draw_rect(rect, RAISED, radius=rect.h / 2)
        canvas.draw_text(label, rect.center, 11.5, PAPER, BOLD, "center", rect.w)


def _draw_queue(
    canvas: Canvas, view: NucleumViewModel, baron: Player, step: BaronStep | None, area: FRect
) -> None:
    """Draw the tile queue of `baron` from `view.settled_state` in `area`.

    Highlights the tile that `step` rolled. If `step` is None, shows each tile's roll probability.
    """
    state, roll = view.state, step.roll if step else None
    tiles = view.settled_state.players[baron.seat].hand
    if not tiles:
        canvas.draw_text(
            _("His queue is dealt once you have an Experiment."), area.midleft, 12, FAINT
        )
        return
    face_counts, side_count = advice.count_die_faces(state, baron), len(state.solo.rules.die)
    row_count = 1 if area.w / len(tiles) >= 40 else 2
    column_count = ceil(len(tiles) / row_count)
    pitch = min(area.w / column_count, _MAX_TILE_WIDTH + 5 if row_count == 1 else area.h - 15)
    width = pitch - 4
    top = area.y + (area.h - row_count * pitch / 2 - 15) / 2
    for index, tile in enumerate(tiles):
        row, column = divmod(index, column_count)
        # The probabilities are drawn above the first row, which has the reachable tiles.
        rect = FRect(area.x + column * pitch, top + 16 + row * pitch / 2, width, width / 2)
        label_position, key = (rect.centerx, rect.y - 9), ("queue", baron.seat, tile)
        if tile == STOPBLOCK:
            help_text = _("The die cannot reach past it. When it comes to the front, he recharges.")
            elements.register_element(
                canvas, view, key, rect, tooltip=partial(Tooltip, _("Stopblock"), [help_text])
            )
            baron_sprites.draw_stopblock(canvas, rect)
            continue
        face_count = face_counts[tile]
        odds_text = _("Picked next by {n} of the die's {sides} faces.").format(
            n=face_count, sides=side_count
        )
        extra_lines = [] if step else [[Span(odds_text, BRASS)]]
        elements.register_element(
            canvas, view, key, rect, tooltip=partial(_build_tile_tooltip, view, tile, extra_lines)
        )
        is_behind_stopblock = index > tiles.index(STOPBLOCK)
        sprites.draw_tile(
            canvas, state.component_index, tile, rect, alpha=110 if is_behind_stopblock else 255
        )
        if roll and tile == roll.tile:
            canvas.draw_rect(rect.inflate(5, 5), None, ELECTRIC, 6, 2.5)
            canvas.draw_icon("chevron_down", label_position, 12, ELECTRIC)
        elif face_count and not step:
            canvas.draw_text(
                f"{round(100 * face_count / side_count)}%",
                label_position,
                11.5,
                ELECTRIC,
                BOLD,
                "center",
            )


def _build_tile_tooltip(
    view: NucleumViewModel, tile_id: str, extra_lines: list[list[Span]]
) -> Tooltip:
    """Return the tooltip of the queued tile `tile_id`, with `extra_lines` and no action help."""
    name = descriptions.format_tile_name(view.state.component_index, tile_id)
    return Tooltip(
        name,
        [_("He ignores discounts and bonuses."), *extra_lines],
        tooltips.build_tile_tooltip(view, tile_id).image,
    )


def _draw_next_turn(canvas: Canvas, view: NucleumViewModel, baron: Player, area: FRect) -> None:
    if next_turn_text := _NEXT_TURN_TEXTS[advice.predict_next_turn(view.state, baron)]:
        canvas.draw_text(_(next_turn_text), area.midleft, 15, max_width=area.w)


def _draw_stacks_and_speed(
    canvas: Canvas, view: NucleumViewModel, baron: Player, area: FRect
) -> None:
    state, context = view.state, view.context
    canvas.draw_text(_("His next buildings"), (area.x, area.y + 10), 14, BRASS, TITLE)
    row_rect = FRect(area.x, area.y + 26, area.w, 50)
    x = row_rect.x
    for kind in BUILDING_KINDS:
        for piece in building.list_unbuilt_pieces(state, baron, kind)[:1]:
            rect = FRect(x, row_rect.y, row_rect.h, row_rect.h)
            x += row_rect.h + 4
            tooltip = partial(
                tooltips.build_piece_tooltip,
                view,
                baron.seat,
                piece,
                _("It is on top of his stack."),
            )
            elements.register_element(canvas, view, ("stack", kind), rect, tooltip=tooltip)
            sprites.draw_piece(canvas, piece, rect, view.get_seat_colour(baron.seat))
    speed_tabs_rect = FRect(area.x, area.bottom - 26, area.w, 26)
    canvas.draw_text(_("His pace"), (area.x, speed_tabs_rect.y - 12), 14, BRASS, TITLE)
    draw_tabs(
        canvas,
        ("baron_speed",),
        speed_tabs_rect,
        [(speed, _(label)) for speed, label in SPEEDS],
        context.settings.current.baron_speed,
        lambda speed: context.settings.apply_changes(baron_speed=speed),
        size=12,
    )


def _draw_die_and_card(
    canvas: Canvas, view: NucleumViewModel, step: BaronStep, area: FRect
) -> None:
    title = _("His turn") if step.is_own_turn else _("His match")
    canvas.draw_text(title, (area.x, area.y + 8), 14, BRASS, TITLE)
    canvas.draw_text(_("A click skips it."), (area.x, area.y + 26), 12, MUTED)
    if step.roll:
        baron_sprites.draw_die(canvas, FRect(area.right - 34, area.y, 34, 34), step.roll.roll)
    if step.logic_card_id:
        rect = FRect(area.x, area.y + 38, area.w, area.h - 38)
        baron_sprites.draw_logic_card(
            canvas, rect, view.state.component_index.logic_card[step.logic_card_id]
        )
