"""The Baron's tooltips, and the lines that solo games add to other tooltips."""

from nucleum_game.games.nucleum.solo import challenges
from nucleum_game.games.nucleum.text import phrases
from nucleum_game.games.nucleum.view_model import NucleumViewModel
from nucleum_game.i18n import _
from nucleum_game.ui.hotspots import Tooltip
from nucleum_game.ui.rich_text import format_rich_text
from nucleum_game.ui.text import Content, Span
from nucleum_game.ui.theme import BRASS, MUTED
from rules.nucleum import scoring
from rules.nucleum.baron import side_board
from rules.nucleum.component_index import Piece
from rules.nucleum.map_index import City
from rules.nucleum.position import Player, Position


def build_forecast_tooltip(view: NucleumViewModel, baron: Player) -> Tooltip:
    state = view.forecast_state
    baron = state.players[baron.seat]
    score = scoring.compute_score(state, baron)
    lines: list[Content] = [] if state.is_over else [[Span(_("If the game ended now:"), MUTED)]]
    lines += [
        format_rich_text(_("{vp} Gained in play: {n}"), n=score.in_play),
        format_rich_text(_("{bulb} Energized buildings: {n}"), n=score.buildings),
        format_rich_text(_("{thaler} Thaler and workers: {n}"), n=score.leftovers),
    ]
    for segment, tile_id in enumerate(state.milestone_tiles):
        lines.append(
            format_rich_text(
                _("{milestone} {each} {per}: {n}"),
                each=state.solo.rules.milestone_multipliers[segment],
                per=phrases.format_milestone_name(state.component_index.milestone_tile[tile_id]),
                n=scoring.compute_baron_segment_vp(state, baron, segment),
            )
        )
    return Tooltip(
        view.format_seat_name(baron.seat), [*lines, _("Total: {n}").format(n=score.total)]
    )


def build_seat_tooltip(view: NucleumViewModel, baron: Player) -> Tooltip:
    tooltip = build_forecast_tooltip(view, baron)
    return Tooltip(tooltip.title, [*tooltip.lines, [Span(_("Click to see his queue."), MUTED)]])


def build_challenges_tooltip(state: Position) -> Tooltip:
    lines: list[Content] = [
        [
            Span(challenges.get_challenge_name(name), BRASS),
            "  ",
            challenges.describe_challenge(state.component_index, name),
        ]
        for name in state.solo.challenges
    ]
    return Tooltip(_("Baron von Automat"), lines or [_("No challenges are in play.")])


def list_piece_lines(state: Position, piece: Piece) -> list[Content]:
    """Return the tooltip lines of a Baron's `piece`, which stores no uranium and has no reward."""
    vp = state.solo.rules.vp_per_piece
    if piece.ground == "mine":
        template = _(
            "It holds no uranium. He scores {n}{vp} when he uses a Nucleum connected to it."
        )
        return [format_rich_text(template, n=vp)]
    if piece.ground == "turbine":
        return [
            format_rich_text(_("He scores {n}{vp} when he uses a plant connected to it."), n=vp),
            format_rich_text(
                _(
                    "It lets you burn one more uranium here for {fee}{thaler}. He then scores "
                    "{n}{vp}."
                ),
                fee=state.component_index.costs.turbine_fee,
                n=vp,
            ),
        ]
    if piece.bit & state.component_index.piece_bits["government"]:
        template = _("Needs {n}{power}. He energizes his government buildings first.")
    else:
        template = _("Needs {n}{power}. After government buildings, he energizes the lowest needs.")
    return [format_rich_text(template, n=piece.power)]


def list_city_lines(state: Position, city: City) -> list[Content]:
    text = _("City number {n}, for the Baron's tie-breaks.").format(n=city.number)
    return [[Span(text, MUTED)]] if state.solo.barons else []


def list_contract_lines(state: Position, contract_id: str) -> list[Content]:
    if not state.solo.barons or contract_id not in state.offer:
        return []
    vp = side_board.compute_contract_vp(state.component_index.contract[contract_id])
    return [format_rich_text(_("If the Baron takes it, he scores {n}{vp} at once."), n=vp)]


def list_segment_lines(view: NucleumViewModel, segment_index: int) -> list[Content]:
    state = view.state
    return [
        format_rich_text(
            _("{who} scores it ×{each} with no marker: {n}{vp} so far."),
            who=view.format_seat_name(player.seat),
            each=state.solo.rules.milestone_multipliers[segment_index],
            n=scoring.compute_baron_segment_vp(state, player, segment_index),
        )
        for player in state.players
        if player.is_baron
    ]
