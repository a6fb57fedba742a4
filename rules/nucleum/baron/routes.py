"""Choice of the space and orientation of the Baron's railways (rulings B5 to B8)."""

from collections.abc import Iterator

from msgspec import Struct

from rules.bitmasks import iter_members
from rules.nucleum import board, railway, resources, tasks
from rules.nucleum.baron import actions, queue
from rules.nucleum.baron.tie_breaks import CandidateFilter
from rules.nucleum.baron_reasons import Reason, ReasonCode
from rules.nucleum.component_index import MAIN_ACTIONS
from rules.nucleum.events import Matched, Reasoned
from rules.nucleum.map_index import City, Link, Space
from rules.nucleum.position import Player, Position, Railway

_SPACE_PRIORITIES: tuple[ReasonCode, ...] = ("completes_line", "short_line", "extends_network")


class RailwayPlacement(Struct, frozen=True):
    """A tile on a space in one orientation. `tile_matches` are the matches of that tile itself."""

    railway: Railway
    space: Space
    matches: list[Matched]
    tile_matches: list[Matched]


class _SpaceCandidate(Struct, frozen=True):
    space: Space
    placements: list[RailwayPlacement]
    match_count: int
    reason_code: ReasonCode


def _create_placement(state: Position, new_railway: Railway, space: Space) -> RailwayPlacement:
    matches = railway.find_matches(state, new_railway, space)
    return RailwayPlacement(
        new_railway, space, matches, [match for match in matches if match.space == space.id]
    )


def _is_adjacent(space: Space, city: City) -> bool:
    link = space.link
    return space.index == link.spaces[0 if city is link.cities[0] else -1]


def _is_network_extension(state: Position, space: Space, networks: list[int]) -> bool:
    """Return whether `space` is on an empty link, adjacent to a city in one of `networks`, with the
    link's other city outside that network.
    """
    link = space.link
    return not state.occupied_spaces & link.mask and any(
        near_city.bit & network and not far_city.bit & network and _is_adjacent(space, near_city)
        for near_city, far_city in (link.cities, link.cities[::-1])
        for network in networks
    )


def _iter_space_candidates(state: Position, baron: Player, tile: str) -> Iterator[_SpaceCandidate]:
    occupied_cities = state.map.get_cities_containing(baron.sites)
    networks = [network for network in baron.networks if network & occupied_cities]
    orientations = [Railway(baron.seat, tile, turned) for turned in (False, True)]
    for space in iter_members(state.open_spaces, state.map.spaces):
        link, is_extension = space.link, _is_network_extension(state, space, networks)
        is_completion = link.mask & ~state.occupied_spaces == space.bit
        if not is_completion and not is_extension:
            continue
        placements = [_create_placement(state, new_railway, space) for new_railway in orientations]
        match_count = max([len(placement.tile_matches) for placement in placements])
        if is_completion and len(link.spaces) > 1 and match_count:
            yield _SpaceCandidate(space, placements, match_count, "completes_line")
        elif len(link.spaces) == 1 and match_count == 2:
            yield _SpaceCandidate(space, placements, match_count, "short_line")
        elif is_extension and match_count:
            yield _SpaceCandidate(space, placements, match_count, "extends_network")


def _get_opposite_city_name(link: Link, city: City) -> str:
    return link.cities[link.cities[0] is city].name


def _choose_space(
    state: Position, candidates: list[_SpaceCandidate], reasons: list[Reason]
) -> _SpaceCandidate:
    reason_code = min(
        [candidate.reason_code for candidate in candidates], key=_SPACE_PRIORITIES.index
    )
    space_filter = CandidateFilter(
        [s for s in candidates if s.reason_code == reason_code],
        lambda candidate: candidate.space.id,
        reasons,
    )
    space_filter.record_reason(reason_code)
    space_filter.keep_highest_candidates("two_matches", lambda candidate: candidate.match_count)
    if len(space_filter.candidates) > 1:
        city = space_filter.choose_city_by_card(
            state, [c for candidate in space_filter.candidates for c in candidate.space.link.cities]
        )
        space_filter.candidates = [
            candidate
            for candidate in space_filter.candidates
            if city in candidate.space.link.cities
        ]
        space_filter.keep_lowest_candidates(
            "clockwise",
            lambda candidate: city.clockwise.index(
                _get_opposite_city_name(candidate.space.link, city)
            ),
        )
        space_filter.prefer_matching_candidates(
            "at_city", lambda candidate: _is_adjacent(candidate.space, city)
        )
    return space_filter.candidates[0]


def _choose_orientation(
    state: Position, baron: Player, candidate: _SpaceCandidate, reasons: list[Reason]
) -> RailwayPlacement:
    def get_earliest_action_rank(placement: RailwayPlacement) -> int:
        unaffordable_rank = len(MAIN_ACTIONS) + 1
        uses = [end.use for end in placement.tile_matches]
        return min(
            [
                actions.get_action_rank(u)
                if actions.can_afford_action(state, baron, u)
                else unaffordable_rank
                for u in uses
            ]
        )

    def list_matched_neighbours(placement: RailwayPlacement) -> list[int]:
        return [match.seat for match in placement.matches if match not in placement.tile_matches]

    def format_placement(placement: RailwayPlacement) -> str:
        return "+".join([end.use.action for end in placement.tile_matches])

    placement_filter = CandidateFilter(candidate.placements, format_placement, reasons)
    placement_filter.keep_highest_candidates(
        "most_matches", lambda placement: len(placement.tile_matches)
    )
    placement_filter.keep_lowest_candidates("earliest_action", get_earliest_action_rank)
    placement_filter.prefer_matching_candidates(
        "own_tile", lambda placement: baron.seat in list_matched_neighbours(placement)
    )
    placement_filter.prefer_matching_candidates(
        "city_not_rival", lambda placement: not list_matched_neighbours(placement)
    )
    return placement_filter.choose_first_candidate("either_way")


def choose_placement(
    state: Position, baron: Player, tile: str, reasons: list[Reason]
) -> RailwayPlacement | None:
    """Return the placement of `tile`, or None if it stays in the queue. Appends to `reasons`."""
    unique_actions = queue.list_unique_actions(state, baron.hand)
    if not baron.workers:
        reasons.append(Reason("no_worker"))
    elif tile_unique_actions := [
        action for action in queue.list_main_actions(state, tile) if action in unique_actions
    ]:
        reasons.append(Reason("last_with_action", tuple(tile_unique_actions)))
    elif candidates := list(_iter_space_candidates(state, baron, tile)):
        return _choose_orientation(state, baron, _choose_space(state, candidates, reasons), reasons)
    else:
        reasons.append(Reason("no_space"))
    return None


def lay_railway(
    state: Position, baron: Player, placement: RailwayPlacement, reasons: list[Reason]
) -> None:
    railway.pay_and_place_railway(state, placement.railway, placement.space, fee=0)
    bonus = state.solo.rules.line_vp * board.is_link_complete(state, placement.space.link)
    if bonus:
        reasons.append(Reason("line_bonus", number=bonus))
    state.events.append(Reasoned(baron.seat, tuple(reasons)))
    resources.add_vp(state, baron, bonus)
    own_uses = tuple([match.use for match in placement.matches if match.seat == baron.seat])
    rival_tasks = railway.create_rival_tasks(state, baron.seat, placement.matches)
    state.push_tasks(tasks.BaronActions(baron.seat, own_uses), *rival_tasks)
    state.events += placement.matches
