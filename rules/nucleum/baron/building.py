"""The Baron's Urbanize and Industrialize actions (rulings B10 and B11)."""

from collections.abc import Callable, Sequence
from operator import attrgetter

from rules.bitmasks import iter_members, union_masks
from rules.nucleum import board, counts, resources, urbanize
from rules.nucleum.baron import tie_breaks
from rules.nucleum.baron.tie_breaks import ActionForfeited, CandidateFilter
from rules.nucleum.baron_reasons import Reason
from rules.nucleum.component_index import Piece, PieceKind
from rules.nucleum.events import Built
from rules.nucleum.map_index import City, Site
from rules.nucleum.position import Player, Position


def list_unbuilt_pieces(state: Position, baron: Player, kind: PieceKind) -> list[Piece]:
    """Return the pieces of `kind` that `baron` has not built, top of the stack first."""
    pieces = [piece for piece in state.component_index.pieces if piece.kind == kind]
    if pieces[0].ground == "urban":
        pieces = [pieces[level - 1] for level in state.solo.rules.stack_order]
    return [piece for piece in pieces if not baron.built & piece.bit]


def _find_buildable_piece(
    state: Position, baron: Player, kinds: Sequence[PieceKind], reasons: list[Reason]
) -> tuple[Piece, int]:
    """Return the top piece of the first of `kinds` that `baron` can build, and its site mask.

    Appends to `reasons` for each skipped kind. Raises `ActionForfeited` if all are skipped.
    """
    reachable_sites = state.free_sites & board.get_reachable_sites(state, baron, anywhere=False)
    for kind in kinds:
        top_pieces = list_unbuilt_pieces(state, baron, kind)[:1]
        for piece in top_pieces:
            is_urban = piece.ground == "urban"
            compatible_sites = (
                urbanize.get_compatible_sites(state, piece)
                if is_urban
                else state.map.ground[piece.ground]
            )
            if compatible_sites & reachable_sites:
                return piece, compatible_sites & reachable_sites
        reasons.append(Reason("cannot_build" if top_pieces else "none_left", (kind,)))
    raise ActionForfeited("no_site")


def _create_city_filter(
    state: Position, sites: int, reasons: list[Reason]
) -> CandidateFilter[City]:
    cities = iter_members(state.map.get_cities_containing(sites), state.map.cities)
    candidates = CandidateFilter(cities, attrgetter("name"), reasons)
    candidates.record_reason("cities")
    return candidates


def _create_site_filter(
    state: Position, sites: int, reasons: list[Reason]
) -> CandidateFilter[Site]:
    return CandidateFilter(iter_members(sites, state.map.sites), attrgetter("id"), reasons)


def choose_urban_site(state: Position, sites: int, reasons: list[Reason]) -> Site:
    """Return a site from the bitmask `sites`, preferring black, then one-icon sites.

    Appends the applied tie-breaks to `reasons`.
    """
    candidates = _create_site_filter(state, sites, reasons)
    candidates.prefer_matching_candidates("black_site", lambda site: not site.red)
    candidates.prefer_matching_candidates("one_icon", lambda site: len(site.icons) == 1)
    return candidates.choose_first_candidate()


def build_piece(
    state: Position, baron: Player, piece: Piece, site: Site, reasons: list[Reason]
) -> None:
    tie_breaks.emit_with_reasons(state, baron, Built(baron.seat, piece.id, site.id), reasons)
    board.place_piece(state, baron.seat, piece, site)


def execute_urbanize(state: Position, baron: Player, cost: int) -> None:
    kinds = tie_breaks.get_logic_card(state).urbanize
    reasons = [Reason("card_kinds", kinds)]
    piece, sites = _find_buildable_piece(state, baron, kinds, reasons)

    def create_connection_predicate(targets: int) -> Callable[[City], int]:
        return lambda city: state.connected_cities[city.index] & targets

    cities = _create_city_filter(state, sites, reasons)
    cities.prefer_matching_candidates(
        "to_plant",
        create_connection_predicate(union_masks(plant.bit for plant in state.map.plants)),
    )
    cities.prefer_matching_candidates("to_nucleum", create_connection_predicate(state.nucleums))
    cities.prefer_matching_candidates("capital", lambda city: city.colour is None)
    cities.prefer_matching_candidates(
        "new_city", lambda city: not city.sites & baron.sites & state.map.ground["urban"]
    )
    city = cities.choose_city_by_card(state, cities.candidates)
    build_piece(state, baron, piece, choose_urban_site(state, sites & city.sites, reasons), reasons)
    resources.add_thaler(state, baron, -cost)


def execute_industrialize(state: Position, baron: Player, cost: int) -> None:
    preferred_kind = tie_breaks.get_logic_card(state).industrialize
    if preferred_kind == "fewest":
        has_fewer_mines = counts.count_items(state, baron, "mines") < counts.count_items(
            state, baron, "turbines"
        )
        preferred_kind = "mine" if has_fewer_mines else "turbine"
        reasons = [Reason("card_fewest", (preferred_kind,))]
    else:
        reasons = [Reason("card_industry", (preferred_kind,))]
    fallback_kind: PieceKind = "turbine" if preferred_kind == "mine" else "mine"
    piece, sites = _find_buildable_piece(state, baron, (preferred_kind, fallback_kind), reasons)

    def get_max_bonus(city: City) -> int:
        return max([site.bonus for site in iter_members(sites & city.sites, state.map.sites)])

    cities, human = _create_city_filter(state, sites, reasons), state.players[0]
    cities.prefer_matching_candidates("human_network", lambda city: board.get_network(human, city))
    if piece.ground == "turbine":
        cities.prefer_matching_candidates("has_nucleum", lambda city: state.nucleums & city.bit)
    else:
        cities.keep_highest_candidates("bonus", get_max_bonus)
    candidates = _create_site_filter(
        state, sites & cities.choose_city_by_card(state, cities.candidates).sites, reasons
    )
    candidates.keep_highest_candidates("bonus", attrgetter("bonus"))
    candidates.prefer_matching_candidates("black_site", lambda site: not site.red)
    build_piece(state, baron, piece, candidates.choose_first_candidate(), reasons)
    resources.add_thaler(state, baron, -cost)
