"""Formatting of a hint's steps and one-line rationale."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from nucleum_game.bots.nucleum.power_distances import compute_power_distances
from nucleum_game.games.nucleum.technologies import get_technology_name
from nucleum_game.games.nucleum.text import descriptions, phrases
from nucleum_game.i18n import _
from nucleum_game.table.hint import HintPlan, HintStep
from nucleum_game.ui.hotspots import ElementKey
from nucleum_game.ui.rich_text import RichText, format_rich_text
from rules.bitmasks import iter_members
from rules.nucleum import State, counts, energize, events, moves, recharge, scoring
from rules.nucleum.component_index import MAIN_ACTIONS
from rules.nucleum.components import Reward
from rules.nucleum.events import Event
from rules.nucleum.moves import Move


def describe_moves(state: State, move_batch: Sequence[Move]) -> HintPlan:
    """Return the hint steps and rationale for applying `move_batch` to a copy of `state`.

    Raises `IllegalMove` if a move is not legal.
    """
    seat, state_after = state.decider, state.copy()
    own_events: list[Event] = []
    steps: list[HintStep] = []
    for move in move_batch:
        is_own_move, move_events = state_after.decider == seat, state_after.apply(move)
        seat_events = [event for event in move_events if getattr(event, "seat", None) == seat]
        # Later events belong to the next player's turn.
        if type(move) is not moves.EndTurn:
            own_events += seat_events
            steps += filter(None, [_create_step(state_after, event) for event in seat_events])
        if is_own_move and (text := _format_move(state, move, is_only_move=len(move_batch) == 1)):
            steps.append(HintStep(text))
    return HintPlan(
        tuple(move_batch),
        tuple(_merge_repeated_steps(steps)),
        next(_iter_rationales(state, state_after, seat, own_events)),
    )


def _merge_repeated_steps(steps: list[HintStep]) -> Iterator[HintStep]:
    """Yield `steps`, merging each run of equal steps into one with a repeat count."""
    for _key, group in groupby(steps, lambda step: (step.text, step.element_key)):
        first_step, *repeats = group
        yield (
            replace(first_step, text=[*first_step.text, f" ×{len(repeats) + 1}"])
            if repeats
            else first_step
        )


def _format_move(state: State, move: Move, is_only_move: bool) -> RichText | None:
    """Return the hint text of `move`, or None if its events already describe it.

    `Skip` and `StoreUranium` have text only if `is_only_move`.
    """
    match move:
        case moves.EndTurn():
            return [_("end your turn")]
        case moves.Skip():
            return [_("skip this")] if is_only_move else None
        case moves.TakeThaler():
            return [_("take Thaler")]
        case moves.TakeWorker():
            return [_("take a worker")]
        case moves.TakeVP():
            return [_("take VP, not a technology")]
        case moves.StoreUranium():
            return [_("store the uranium")] if is_only_move else None
        case moves.AdvanceIncome(track):
            return format_rich_text(_("take {what}"), what=phrases.format_amount_short(track, 1))
        case moves.TakeSlotReward(slot):
            reward = state.component_index.boards.player_board.contract_slots[slot]
            return format_rich_text(_("take {what}"), what=phrases.format_rewards_short(reward))
        case _:
            return None


def _create_step(state: State, event: Event) -> HintStep | None:
    component_index, map_index = state.component_index, state.map
    element_key: ElementKey | None = None
    match event:
        case events.TilePlayed(seat, tile):
            text = format_rich_text(
                _("play {what}"), what=descriptions.format_tile_name(component_index, tile)
            )
            element_key = "hand", seat, tile
        case events.RailwayLaid(_seat, tile, space):
            link_name = phrases.format_link_name(map_index.space[space].link)
            element_key = ("space", space)
            text = format_rich_text(
                _("lay {what} on {link}"),
                what=descriptions.format_tile_name(component_index, tile),
                link=link_name,
            )
        case events.Recharged():
            text = [_("recharge")]
            element_key = ("recharge",)
        case events.Converted(_seat, "uranium"):
            text = [_("convert uranium")]
        case events.Converted():
            text = [_("convert a worker")]
        case events.ActionBegan(_seat, use) if use.action not in (
            *MAIN_ACTIONS,
            *_ACTIONS_WITH_CHOICE,
        ):
            text = format_rich_text(
                _("take {what}"),
                what=phrases.format_amount_short(use.action, component_index.perks[use].amount),
            )
        case events.Built(_seat, piece, site):
            subject = phrases.format_piece_location(
                component_index.piece[piece], map_index.site[site]
            )
            element_key = ("site", site)
            text = format_rich_text(_("build {what}"), what=subject)
        case events.Energized(_seat, site, plant):
            subject, element_key = _format_building(state, site), ("site", site)
            text = format_rich_text(_("energize {what} from {source}"), what=subject, source=plant)
        case events.TileTaken(_seat, tile, slot) if slot is not None:
            text = format_rich_text(
                _("take the tile {what}"), what=descriptions.format_tile_name(component_index, tile)
            )
            element_key = "market", slot
        case events.ContractTaken(_seat, contract, space, slot):
            reward = phrases.format_rewards_short(
                component_index.boards.player_board.contract_slots[slot]
            )
            subject, element_key = _format_contract(state, contract), ("offer", space)
            text = format_rich_text(
                _("take “{what}” and gain {reward}"), what=subject, reward=reward
            )
        case events.ContractFulfilled(_seat, contract):
            text = format_rich_text(_("fulfil “{what}”"), what=_format_contract(state, contract))
        case events.Unlocked(_seat, technology):
            name = get_technology_name(component_index.technology[technology])
            text = format_rich_text(_("unlock {id}"), id=name)
        case events.MarkerPlaced(_seat, milestone_space):
            text = format_rich_text(_("mark milestone {n}"), n=milestone_space)
            element_key = ("milestone", milestone_space)
        case events.NucleumPlaced(_seat, city):
            text = format_rich_text(_("bring the Nucleum to {place}"), place=city)
            element_key = ("plant", city)
        case _:
            return None
    return HintStep(text, event, element_key)


_ACTIONS_WITH_CHOICE = ("any_income", "paid_income", "thaler_or_worker")


def _format_building(state: State, site_id: str) -> str:
    return phrases.format_piece_location(
        energize.get_building(state, state.map.site[site_id]), state.map.site[site_id]
    )


def _format_contract(state: State, contract_id: str) -> str:
    return phrases.format_contract_name(state.component_index.contract[contract_id])


def _get_powerable_sites(state: State, seat: int) -> int:
    """Return the bitmask of unenergized buildings of `seat` that a fuelled plant can reach.

    Neutral buildings are included.
    """
    player = state.players[seat]
    distances = compute_power_distances(state, player)
    unenergized_sites = iter_members(energize.get_unenergized_sites(state, player), state.map.sites)
    return sum(
        site.bit
        for site in unenergized_sites
        if site.city.bit & (distances.coal[0] | distances.uranium[0])
    )


def _iter_rationales(
    state_before: State, state_after: State, seat: int, own_events: list[Event]
) -> Iterator[RichText]:
    """Yield hint rationales for `own_events` by descending priority, ending with a generic one."""
    previous_player, player = state_before.players[seat], state_after.players[seat]
    vp_gain = (
        scoring.forecast_score(state_after, player).total
        - scoring.forecast_score(state_before, previous_player).total
    )
    if state_before.round == state_before.last_round and vp_gain > 0:
        yield format_rich_text(_("It adds {n} VP to your final score."), n=vp_gain)
    for event_type in _EVENT_TYPES_BY_PRIORITY:
        for event in own_events:
            if type(event) is event_type and (
                rationale := _format_rationale(state_before, state_after, event)
            ):
                yield rationale
    if any(isinstance(event, events.Changed) and event.amount > 0 for event in own_events):
        yield [_("It is the best gain to be had here.")]
    yield [_("Nothing else is worth its cost now.")]


_EVENT_TYPES_BY_PRIORITY = (
    events.Recharged, events.Energized, events.ContractFulfilled, events.Built, events.RailwayLaid,
    events.ContractTaken, events.TileTaken, events.Unlocked,
)  # fmt: skip


def _format_rationale(state_before: State, state_after: State, event: Event) -> RichText | None:
    component_index = state_after.component_index
    map_index = state_after.map
    seat = state_before.decider
    previous_player, player = state_before.players[seat], state_after.players[seat]
    match event:
        case events.Recharged():
            income = phrases.format_rewards_short(
                recharge.compute_income(state_before, previous_player)
            )
            return format_rich_text(
                _("It brings in {income}, and your tiles come back."), income=income
            )
        case events.Energized(site=site_id):
            piece = energize.get_building(state_after, map_index.site[site_id])
            achievement_text = phrases.format_rewards_short(Reward(achievements=piece.power))
            reward = phrases.format_rewards_short(piece.reward)
            return format_rich_text(
                _("Energizing brings {gains} and {reward}."), gains=achievement_text, reward=reward
            )
        case events.ContractFulfilled(contract=contract_id):
            reward = phrases.format_rewards_short(component_index.contract[contract_id].reward)
            return format_rich_text(_("The contract pays {reward}."), reward=reward)
        case events.Built(piece=piece_id, site=site_id):
            piece, site = component_index.piece[piece_id], map_index.site[site_id]
            if piece.ground == "mine":
                return [_("Its uranium is cheap power, or workers when you are short.")]
            if piece.ground == "turbine":
                return [_("A turbine lets its plant burn more uranium, and helps every Energize.")]
            vp = scoring.compute_building_vp(state_after, player, piece, site)
            if site.bit & _get_powerable_sites(state_after, seat):
                return format_rich_text(
                    _("Power can reach it already, and lit it scores {n} VP."), n=vp
                )
            return format_rich_text(_("Once connected and lit, it scores {n} VP."), n=vp)
        case events.RailwayLaid():
            for site in iter_members(
                _get_powerable_sites(state_after, seat) & ~_get_powerable_sites(state_before, seat),
                map_index.sites,
            ):
                return format_rich_text(
                    _("It brings power within reach of {what}."),
                    what=_format_building(state_after, site.id),
                )
            for site in iter_members(
                player.network_sites & ~previous_player.network_sites, map_index.sites
            ):
                return format_rich_text(_("It lets you build in {place}."), place=site.city.name)
            return [_("It extends your railways, and needs no slot on your board.")]
        case events.ContractTaken(contract=contract_id):
            contract = component_index.contract[contract_id]
            current_count = min(
                counts.count_items(state_after, player, contract.count), contract.at_least
            )
            template = _("You have {have} of the {need} that it asks for, and it pays {reward}.")
            reward = phrases.format_rewards_short(contract.reward)
            return format_rich_text(
                template, have=current_count, need=contract.at_least, reward=reward
            )
        case events.TileTaken():
            return [_("More tiles mean more turns between Recharges, and railways to spare.")]
        case events.Unlocked(technology=technology):
            return descriptions.format_technology_short(
                component_index, component_index.technology[technology]
            )
        case _:
            return None
