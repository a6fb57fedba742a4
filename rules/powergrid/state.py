"""The Power Grid implementation of the `State` protocol."""

from typing import Self

from msgspec.structs import replace

from rules import codec
from rules.game import CHANCE, NOBODY, Data, IllegalMove
from rules.powergrid import phases, power, setup, snapshot
from rules.powergrid.component_index import ComponentIndex, get_standard_index
from rules.powergrid.components import MARKET_SIZE
from rules.powergrid.events import Event
from rules.powergrid.moves import Move
from rules.powergrid.position import Player, Position


class State(Position, eq=False):
    """A game state. Between moves, the decider has a legal move unless the game is over."""

    decider: int = NOBODY
    _moves: tuple[Move, ...] = ()

    @classmethod
    def create_empty(
        cls, component_index: ComponentIndex, player_count: int, map_name: str
    ) -> Self:
        """Create a state with the initial markets and deck, no regions and no player order."""
        map_index = setup.find_map(component_index, map_name)
        terms = component_index.terms[player_count]
        connection_costs = (0,) * len(map_index.cities)
        return cls(
            component_index=component_index,
            map=map_index,
            terms=terms,
            open_money=False,
            players=[
                Player(seat, component_index.tables.starting_money, connection_costs)
                for seat in range(player_count)
            ],
            area=map_index.get_area(0),
            market=component_index.plants[:MARKET_SIZE],
            deck=setup.create_full_deck(component_index, terms),
            stock=tuple(market.start for market in component_index.markets),
            houses=((),) * len(map_index.cities),
            events=[],
        )

    def __repr__(self) -> str:
        return f"<Power Grid, {len(self.players)} players, round {self.round}: {self.phase}>"

    @property
    def is_over(self) -> bool:
        return self.phase == "over"

    def legal_moves(self) -> tuple[Move, ...]:
        return self._moves

    def odds(self) -> list[tuple[Move, int]]:
        return [(move, 1) for move in self._moves] if self.decider == CHANCE else []

    def get_pending_draw(self) -> tuple[str, int]:
        if self.decider != CHANCE:
            raise IllegalMove(f"no draw is pending: decider is {self.decider}, not CHANCE")
        return ("plants", self.deck.drawn) if self.draw_due else ("seats", len(self.order))

    def apply(self, move: Move) -> list[Event]:
        move = codec.find_legal_move(move, self._moves)
        events: list[Event] = []
        self.events = events
        phases.MOVE_HANDLERS[type(move)](self, move)
        self.resolve_automatic_tasks()
        return events

    def resolve_automatic_tasks(self) -> None:
        """Run automatic transitions, then set `decider` and the legal moves."""
        self.decider, self._moves = phases.advance_to_decision(self)
        self.events = []

    def copy(self) -> Self:
        return replace(self, players=[replace(player) for player in self.players], events=[])

    def __deepcopy__(self, _memo: object) -> Self:
        return self.copy()

    def scores(self) -> list[int]:
        """Return the number of cities that each seat could power now."""
        return [power.count_powerable_cities(self, player) for player in self.players]

    def winners(self) -> list[int]:
        return power.find_winners(self)

    def to_data(self) -> Data:
        custom_components = (
            None if self.component_index is get_standard_index() else self.component_index.data
        )
        return codec.encode_snapshot(snapshot.create_snapshot(self), custom_components)

    def digest(self) -> str:
        return codec.compute_digest(snapshot.create_snapshot(self))
