"""Declarative construction of game states, for lessons and tests.

The builder starts with an empty map (no rubble, neutral building or Nucleum) and with each seat as
after the draft. Unspecified items are dealt from the unused components.

Example: `PositionBuilder(3).configure_seat(0, thaler=9, hand=["T02"]).build_state()`.
"""

from collections.abc import Iterable, Sequence
from typing import Self

from msgspec.structs import replace

from rules import nucleum
from rules.game import BadData, Data
from rules.nucleum import board, resources, setup, tasks, technologies
from rules.nucleum.baron import setup as baron_setup
from rules.nucleum.component_index import load_component_index
from rules.nucleum.events import Condition
from rules.nucleum.map_index import Space
from rules.nucleum.position import Deck, Railway
from rules.nucleum.state import State
from rules.tuples import replace_item


class PositionBuilder:
    """A fluent builder: every public method except `build_state` returns `self`.

    Seat n gets `experiments[n]`. The last `barons` of the `players` seats are Barons.
    """

    def __init__(
        self,
        players: int = 3,
        experiments: Sequence[str] = "ABCD",
        components: Data | None = None,
        barons: int = 0,
        challenges: Sequence[str] = (),
    ) -> None:
        self._components = components
        self._component_index = component_index = load_component_index(components)
        self._state = state = State.create_empty(
            component_index, players, component_index.boards.start.workers
        )
        for player, experiment in zip(state.players, experiments, strict=False):
            player.experiment = experiment
            player.hand = setup.get_starting_tiles(component_index, experiment)
        if barons:
            solo = baron_setup.create_solo_state(
                component_index, players - barons, barons, challenges, False
            )
            baron_setup.seat_barons(state, solo)
        self._railways: list[tuple[int, Space, str | None, bool]] = []
        self._side_board_overrides: dict[str, tuple[object, ...]] = {}
        self._seats_with_contracts = set(range(players - barons, players))
        self._deck_sizes: dict[str, int] = {}

    def configure_seat(
        self,
        seat: int,
        *,
        hand: Sequence[str] = (),
        played: Sequence[str] = (),
        contracts: Sequence[str | None] | None = None,
        tech: Sequence[str] = (),
        markers: Sequence[int] | None = None,
        **fields: object,
    ) -> Self:
        """Configure the player in `seat`, and return `self`.

        `hand` and `played` add tiles; tiles in `played` are removed from the hand. `contracts`
        replaces the contract slots, top first. `tech` unlocks technologies. Each of `markers`
        counts as a Recharge. `fields` may set thaler, workers, vp, achievements, income and
        fulfilled.
        """
        player = self._state.players[seat]
        player.hand = tuple(tile for tile in (*player.hand, *hand) if tile not in played)
        player.played += tuple(played)
        if contracts is not None:
            player.contracts = (*contracts, *[None] * (len(player.contracts) - len(contracts)))
            self._seats_with_contracts.add(seat)
        for name in tech:
            technologies.record_technology(player, self._component_index.technology[name])
            if self._component_index.technology[name].name == "special_tiles_now":
                player.hand += tuple(
                    tile.id for tile in self._component_index.components.tiles.special
                )
        if markers is not None:
            player.markers, player.recharges = tuple(markers), len(markers)
        for name, value in fields.items():
            setattr(player, name, tuple(value) if isinstance(value, list) else value)
        return self

    def add_piece(
        self, seat: int | None, piece: str, site: str, *, energized: bool = False, cubes: int = 0
    ) -> Self:
        """Place `piece` on `site` for `seat` (None if neutral), optionally `energized` or holding
        `cubes`. Raises `BadData` if `site` is occupied.
        """
        state = self._state
        indexed_piece = self._component_index.piece[piece]
        indexed_site = self._state.map.site[site]
        if not state.free_sites & indexed_site.bit:
            raise BadData(f"site {site!r} is already occupied")
        board.place_piece(state, seat, indexed_piece, indexed_site)
        state.energized |= indexed_site.bit if energized else 0
        if cubes and seat is not None:
            state.players[seat].cubes = replace_item(
                state.players[seat].cubes, indexed_piece.row, cubes
            )
        return self

    def add_railway(
        self, seat: int, space: str, tile: str | None = None, *, turned: bool = False
    ) -> Self:
        """Queue a railway of `seat` on `space`, removing `tile` from its hand.

        If `tile` is None, an unused tile is dealt.
        """
        self._railways.append((seat, self._state.map.space[space], tile, turned))
        player = self._state.players[seat]
        player.hand = tuple(hand_tile for hand_tile in player.hand if hand_tile != tile)
        return self

    def add_lines(self, seat: int, *links: str) -> Self:
        """Fill every space of `links` with railways of `seat`."""
        map_index = self._state.map
        for link in links:
            for index in map_index.link[link].spaces:
                self.add_railway(seat, map_index.spaces[index].id)
        return self

    def add_rubble(self, *sites: str) -> Self:
        for site in sites:
            board.place_rubble(self._state, self._state.map.site[site])
        return self

    def add_nucleums(self, *cities: str) -> Self:
        for city in cities:
            self._state.nucleums |= self._state.map.city[city].bit
        return self

    def set_coal_sold(self, **sold: int) -> Self:
        """Set the coal sold in each area from `sold`, keyed by area name; omitted areas get 0."""
        self._state.coal_sold = tuple(sold.get(area.name, 0) for area in self._state.map.coal)
        return self

    def set_side_board(self, **fields: Iterable[object]) -> Self:
        """Set `market`, `offer`, `purple`, `milestone_tiles` or `waiting_nucleums`."""
        self._side_board_overrides.update({name: tuple(items) for name, items in fields.items()})
        return self

    def set_deck_sizes(self, **counts: int) -> Self:
        """Reduce the `tiles`, `silver` or `gold` deck to a size. The last seat gets the surplus."""
        self._deck_sizes.update(counts)
        return self

    def add_end_conditions(self, *conditions: Condition, seat: int = 0) -> Self:
        """Mark the end `conditions` as met by `seat`.

        `build_state` sets `last_round` if the required count is reached.
        """
        self._state.conditions += tuple((condition, seat) for condition in conditions)
        return self

    def build_state(self, turn: int = 0, *, round: int = 1, last_round: int | None = None) -> State:
        """Return the state at the start of seat `turn`'s turn, validated through `from_data`."""
        state = self._state.copy()
        state.turn, state.round = turn, round
        if len(state.conditions) >= resources.get_required_condition_count(state):
            state.last_round = last_round or round + 1
        for name, items in self._side_board_overrides.items():
            setattr(state, name, items)
        self._deal_unspecified_items(state)
        state.push_tasks(tasks.Turn(turn), tasks.NextTurn())
        return nucleum.from_data(state.to_data(), self._components)

    def _deal_unspecified_items(self, state: State) -> None:
        used = {tile for _, _, tile, _ in self._railways}
        used.update(state.market, state.offer, state.purple, state.milestone_tiles)
        used.update(placed_piece.piece.id for placed_piece in state.pieces if placed_piece)
        for player in state.players:
            used.update(player.hand, player.played, player.contracts, player.fulfilled)
        full_decks = state.decks

        def count_remaining_items(*names: str) -> int:
            return sum(
                full_decks[n].left - len(used.intersection(full_decks[n].unseen)) for n in names
            )

        def take_unused_item(*names: str) -> str:
            item = next(
                i
                for n in names
                if count_remaining_items(n)
                for i in full_decks[n].unseen
                if i not in used
            )
            used.add(item)
            return item

        source_decks: dict[str, Sequence[str]] = {
            "market": ["base"] * len(state.market),
            "offer": self._component_index.boards.market.contract_offer,
            "purple": setup.PURPLE_DECKS,
            "milestone_tiles": ["milestones"] * len(state.waiting_nucleums),
        }
        for name, decks in source_decks.items():
            if name not in self._side_board_overrides:
                setattr(state, name, tuple(map(take_unused_item, decks)))
        for seat, space, tile, turned in self._railways:
            if state.occupied_spaces & space.bit:
                raise BadData(f"railway space {space.id!r} is already occupied")
            railway = Railway(seat, tile or take_unused_item("base", "advanced"), turned)
            board.place_railway(state, railway, space)
        for player in state.players:
            if player.seat not in self._seats_with_contracts:
                player.contracts = (*player.contracts[:-1], take_unused_item("initial"))
        last_player = state.players[-1]
        for name, count in self._deck_sizes.items():
            names = ("advanced", "base") if name == "tiles" else (name,)
            while count_remaining_items(*names) > count:
                field = "hand" if name == "tiles" else "fulfilled"
                setattr(
                    last_player, field, (*getattr(last_player, field), take_unused_item(*names))
                )

        state.decks = {}
        for name, deck in full_decks.items():
            unseen = tuple(item for item in deck.unseen if item not in used)
            drawn = len(deck.unseen) - len(unseen)
            state.decks[name] = Deck(unseen, deck.left - drawn, drawn)
        if count := state.solo.rules.spare_tiles * state.solo.barons:
            deck = state.decks["advanced"]
            self._distribute_spare_tiles(state, deck.unseen[-count:])
            state.decks["advanced"] = replace(deck, unseen=deck.unseen[:-count], spares=count)

    def _distribute_spare_tiles(self, state: State, spares: tuple[str, ...]) -> None:
        """Prepend `spares`, the tiles excluded from the deck, to the Barons' queues in round-robin
        order.
        """
        for index, baron in enumerate(state.players[-state.solo.barons :]):
            baron.hand = (*spares[index :: state.solo.barons], *baron.hand)
