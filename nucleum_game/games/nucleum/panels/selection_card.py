"""The content of the decision card while a tile or a piece is selected."""

from pygame import FRect

from nucleum_game.games.nucleum import interactions, tooltips
from nucleum_game.games.nucleum.panels.card_layout import DecisionCard
from nucleum_game.games.nucleum.text import descriptions, phrases, quote_text
from nucleum_game.games.nucleum.view_model import NucleumViewModel
from nucleum_game.i18n import _
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.rich_text import RichText, join_rich_text
from nucleum_game.ui.text import Content, Icon, Span
from nucleum_game.ui.theme import (
    WARNING,
)
from rules.nucleum import moves, tasks
from rules.nucleum.advice import forecast, railways, side_board
from rules.nucleum.component_index import DIRECTIVE
from rules.nucleum.map_index import Space


def draw_selected_piece(card: DecisionCard, view: NucleumViewModel, piece_id: str) -> None:
    piece = view.state.component_index.piece[piece_id]
    card.draw_title(phrases.format_piece_name(piece))
    interaction = interactions.get_board_piece_interaction(view, view.viewer_seat, piece)
    warning: RichText = (
        [Span(interaction.disabled_reason, WARNING)] if interaction.disabled_reason else []
    )
    card.draw_lines(
        warning or _("The number on a site is its full price in Thaler."),
        *tooltips.build_piece_tooltip(view, view.viewer_seat, piece).lines[:2],
    )


def draw_railway_preview(
    canvas: Canvas,
    view: NucleumViewModel,
    space: Space,
    preview: railways.RailwayPreview,
    interaction: interactions.QuotedInteraction,
    area: FRect,
) -> None:
    """Draw the matches, price and warnings of laying the selected tile on `space`."""
    state, card = view.state, DecisionCard(canvas, view, area)
    card.draw_title(phrases.format_link_name(space.link))
    lines: list[Content] = []
    if interaction.disabled_reason:
        lines.append([Span(interaction.disabled_reason, WARNING)])
    elif interaction.quote and (interaction.quote.thaler or interaction.quote.conversions):
        lines.append(join_rich_text(quote_text.list_price_lines(interaction.quote), " "))
    for seat in dict.fromkeys(match.seat for match in preview.matches):
        action_names = [
            descriptions.get_action_name(match.use.action)
            for match in preview.matches
            if match.seat == seat
        ]
        lines.append([*view.format_seat_name(seat), ": ", *join_rich_text(action_names)])
    if not preview.matches:
        lines.append(_("No end matches."))
    if preview.inauguration is not None:
        gains = [
            [
                Icon(view.get_seat_icon_name(gain_seat), view.get_seat_colour(gain_seat)),
                "+",
                *phrases.format_amount_short(
                    "vp" if state.players[gain_seat].is_baron else "vp_income", amount
                ),
            ]
            for gain_seat, amount in enumerate(preview.inauguration)
            if amount
        ]
        lines.append([_("Completes the line."), " ", *join_rich_text(gains, " ")])
    if last_actions := railways.list_unique_actions(state, view.player, view.selection.tile or ""):
        names = ", ".join(map(descriptions.get_action_name, last_actions))
        warning = _(" Your last tile with {what}.").format(what=names)
        lines.append([Icon("warning", WARNING), Span(warning, WARNING)])
    card.draw_lines(*lines, tooltips.format_muted(_("Wheel, right click or R turns it.")))


def draw_selected_tile(card: DecisionCard, view: NucleumViewModel, tile_id: str) -> None:
    if not isinstance(view.task, tasks.PickSpace):
        card.draw_main_button(
            ("play",), _("Play on your board"), interactions.get_board_slot_interaction(view)
        )
    if tile_id == DIRECTIVE:
        card.draw_lines(*tooltips.build_tile_tooltip(view, tile_id).lines[:1])
        return
    uses = view.state.component_index.tile[tile_id].uses
    card.draw_lines(*(_format_tile_action(view, tile_id, use) for use in uses))


def _format_tile_action(view: NucleumViewModel, tile_id: str, use: moves.Use) -> RichText:
    """Return the name of `use`, with a warning if it would be unusable after playing the tile."""
    name = descriptions.format_use(view.state.component_index, use)
    play_quote = railways.quote_tile_play(view.state, view.viewer_seat, tile_id)
    if (
        play_quote.disabled_reason
        or not side_board.quote_action(
            forecast.simulate_moves(view.state, play_quote.moves), view.viewer_seat, use
        ).disabled_reason
    ):
        return name
    return [*name, Span(_(" (no use now)"), WARNING)]
