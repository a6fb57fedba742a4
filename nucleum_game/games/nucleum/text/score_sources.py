"""Itemization of each score category into the sources of its points."""

from collections.abc import Iterator, Sequence

from nucleum_game.frontend.history import ScoreSource
from nucleum_game.games.nucleum.text import baron_messages, descriptions, phrases
from nucleum_game.i18n import _
from nucleum_game.ui.rich_text import RichText, format_rich_text
from rules import AppliedMove
from rules.bitmasks import iter_members
from rules.nucleum import events, scoring
from rules.nucleum.component_index import TRACKS
from rules.nucleum.components import Reward
from rules.nucleum.energize import get_building
from rules.nucleum.events import Event
from rules.nucleum.moves import TAKE_VP
from rules.nucleum.position import Player, Position


def list_final_sources(state: Position, player: Player) -> list[list[ScoreSource]]:
    """Return the sources of each `Score` field of `player` except `in_play`, in field order."""
    score = scoring.compute_score(state, player)
    leftovers = phrases.format_rewards_short(
        Reward(thaler=player.thaler, workers=player.workers, uranium=sum(player.cubes))
    )
    leftovers_label = format_rich_text(_("left over: {what}"), what=leftovers)
    end_vp = state.component_index.boards.income.end_vp
    return [
        list(_iter_milestone_sources(state, player)),
        [ScoreSource([_("Experiment's goal")], score.goal)] if score.goal else [],
        [ScoreSource(leftovers_label, score.leftovers)] if score.leftovers else [],
        list(_iter_building_sources(state, player)),
        [
            ScoreSource([descriptions.get_action_name(track)], end_vp[space])
            for track, space in zip(TRACKS, player.income, strict=True)
            if score.income and end_vp.get(space)
        ],
    ]


def _iter_milestone_sources(state: Position, player: Player) -> Iterator[ScoreSource]:
    def format_rate(segment: int, multiplier: int) -> RichText:
        tile = state.component_index.milestone_tile[state.milestone_tiles[segment]]
        name = phrases.format_milestone_name(tile)
        return format_rich_text(_("{n}{vp} {per}"), n=multiplier, per=name)

    if player.is_baron:
        for segment in range(len(state.milestone_tiles)):
            if vp := scoring.compute_baron_segment_vp(state, player, segment):
                multiplier = state.solo.rules.milestone_multipliers[segment]
                yield ScoreSource(format_rate(segment, multiplier), vp)
        return
    for space in sorted(player.markers):
        label = format_rich_text(_("milestone {n}"), n=space)
        if space:
            milestone = state.component_index.milestone[space]
            label += [": ", *format_rate(milestone.segment, milestone.multiplier)]
        vp = scoring.compute_marker_vp(state, player, space)
        yield ScoreSource(label, vp, (("milestone", space),))


def _iter_building_sources(state: Position, player: Player) -> Iterator[ScoreSource]:
    for site in iter_members(player.sites & state.energized, state.map.sites):
        building = get_building(state, site)
        yield ScoreSource(
            [phrases.format_piece_location(building, site)],
            scoring.compute_building_vp(state, player, building, site),
            (("site", site.id),),
        )


def list_in_play_sources(
    state: Position, player: Player, history: Sequence[AppliedMove]
) -> list[ScoreSource]:
    """Return the sources of the VP that `player` gained during `history`, which ends in `state`.

    Any VP not accounted for by `history`, as in a converted save, are prepended as one source.
    """
    sources: list[ScoreSource] = []
    cause: RichText = []
    for applied_move in history:
        # It explains only the next gain, after which the enclosing action's reward continues.
        nested_cause: RichText | None = None
        if applied_move.move == TAKE_VP:
            nested_cause = [_("VP instead of a technology")]
        for event in applied_move.events:
            match event:
                case events.Changed(player.seat, "vp", amount):
                    label = nested_cause or cause
                    if sources and sources[-1].label is label:
                        amount += sources.pop().points
                    sources.append(ScoreSource(label, amount))
                    nested_cause = None
                case events.ConditionMet(player.seat, condition):
                    nested_cause = [baron_messages.format_condition(state, condition)]
                case events.Unlocked(player.seat, technology):
                    nested_cause = [_("technology {id}").format(id=technology)]
                case events.Energized(seat) if seat != player.seat:
                    cause = [_("a rival used a turbine")]
                case _:
                    cause = _format_cause(state, event, player.seat) or cause
    if earlier_vp := player.vp - sum(source.points for source in sources):
        sources.insert(0, ScoreSource([_("Moves under earlier rules")], earlier_vp))
    return sources


def _format_cause(state: Position, event: Event, seat: int) -> RichText | None:
    """Return the label for VP that `seat` gains as a result of `event`, or None if `event` is not a
    VP source for `seat`.
    """
    component_index = state.component_index
    match event:
        case events.KingsDay():
            return [_("King's Day")]
        case events.LineOpened(link):
            link_name = phrases.format_link_name(state.map.link[link])
            return format_rich_text(_("{link} opened"), link=link_name)
        case _ if getattr(event, "seat", None) != seat:
            return None
        case events.Recharged():
            return [_("Recharge income")]
        case events.MarkerPlaced(space=milestone):
            return format_rich_text(_("marked milestone {n}"), n=milestone)
        case events.ContractFulfilled(contract=contract):
            name = phrases.format_contract_name(component_index.contract[contract])
            return format_rich_text(_("fulfilled “{what}”"), what=name)
        case events.ContractTaken(contract=contract):
            name = phrases.format_contract_name(component_index.contract[contract])
            return format_rich_text(_("took “{what}”"), what=name)
        case events.Energized(site=site_id):
            site = state.map.site[site_id]
            name = phrases.format_piece_location(get_building(state, site), site)
            return format_rich_text(_("energized {what}"), what=name)
        case events.Built(piece=piece, site=site_id):
            site = state.map.site[site_id]
            name = phrases.format_piece_location(component_index.piece[piece], site)
            return format_rich_text(_("built {what}"), what=name)
        case events.RailwayLaid(space=space):
            link_name = phrases.format_link_name(state.map.space[space].link)
            return format_rich_text(_("laid a railway on {link}"), link=link_name)
        case events.ActionBegan(use=use):
            return format_rich_text(_("used {what}"), what=descriptions.get_action_name(use.action))
        case _:
            return None
