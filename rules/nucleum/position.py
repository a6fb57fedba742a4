"""The data of a game state.

Every field is immutable and replaced on change, except `players` and `tasks`. A copy therefore
takes a few shallow copies, and about a microsecond.
"""

from msgspec import Struct, field

from rules.nucleum.baron_components import BaronRules
from rules.nucleum.component_index import ComponentIndex, Piece
from rules.nucleum.components import Effect, EffectName
from rules.nucleum.events import Condition, Event
from rules.nucleum.map_index import MapIndex, Site
from rules.nucleum.tasks import Task
from rules.schema import Amount, FrozenStruct


class PlacedPiece(Struct, frozen=True):
    """A piece on a site. `owner` is None for a neutral building."""

    piece: Piece
    owner: int | None


class Railway(Struct, frozen=True):
    owner: int
    tile: str
    turned: bool


class Deck(FrozenStruct, frozen=True):
    """An unordered deck that holds `left` of the `unseen` items.

    The others were excluded at setup.
    """

    unseen: tuple[str, ...] = field(name="unseen")
    left: Amount = field(name="left")
    drawn: Amount = field(name="drawn", default=0)
    spares: Amount = field(name="spares", default=0)
    """Number of excluded items that have since been dealt to a Baron."""


class SoloState(Struct, frozen=True):
    """State shared by the Barons. In a game without them, `barons` is 0."""

    rules: BaronRules
    """The Baron's rules, with the challenges applied."""
    barons: int = 0
    challenges: tuple[str, ...] = ()
    dealt_experiment: bool = False
    card: str = ""
    """The id of this turn's Logic card, or an empty string until it is drawn."""
    seen: tuple[str, ...] = ()
    """The Logic cards drawn since the last shuffle."""
    draws: dict[str, int] = {}
    """Draw count of the die and of each other source of chance, by name."""


class Player(Struct):
    seat: int
    thaler: int
    workers: int
    contracts: tuple[str | None, ...]
    vp: int = 0
    achievements: int = 0
    income: tuple[int, ...] = (1, 1, 1)
    """The marker's space on each income track."""
    cubes: tuple[int, ...] = (0, 0, 0, 0)
    """Uranium cubes by mine row."""
    experiment: str = ""
    hand: tuple[str, ...] = ()
    played: tuple[str, ...] = ()
    fulfilled: tuple[str, ...] = ()
    technologies: tuple[str, ...] = ()
    markers: tuple[int, ...] = ()
    recharges: int = 0
    is_baron: bool = False
    face_down: int = 0
    """Number of contracts in `fulfilled` that a Baron has taken since his last Recharge."""

    # The remaining fields are caches derived from the map and the technologies.
    effects: dict[EffectName, Effect] = {}
    built: int = 0
    """Bitmask of `Piece.bit` for the built pieces."""
    mines: tuple[Site | None, ...] = (None, None, None, None)
    sites: int = 0
    railways: int = 0
    networks: tuple[int, ...] = ()
    """Disjoint city bitmasks."""
    network_sites: int = 0


class Position(Struct, eq=False):
    component_index: ComponentIndex
    map: MapIndex
    solo: SoloState
    players: list[Player]
    tasks: list[Task]
    decks: dict[str, Deck]
    market: tuple[str | None, ...]
    """Tile ids from left to right, most expensive first."""
    offer: tuple[str | None, ...]
    coal_sold: tuple[int, ...]
    """Coal sold by area, capped once the last wagon is removed."""
    waiting_nucleums: tuple[bool, ...]
    """Whether each milestone segment still has its Nucleum."""
    pieces: tuple[PlacedPiece | None, ...]
    """The piece on each site, by site index."""
    railways: tuple[Railway | None, ...]
    """The railway on each space, by space index."""

    # These four fields are caches derived from `pieces`, `railways` and `rubble`.
    free_sites: int
    open_spaces: int
    """Bitmask of the empty railway spaces adjacent to a city or a railway."""
    connected_cities: tuple[int, ...]
    """By city index, the bitmask of cities connected to it by any lines, itself included."""
    neutral_sites: int = 0

    occupied_spaces: int = 0
    """Bitmask of the railway spaces that hold a tile."""
    rubble: int = 0
    energized: int = 0
    nucleums: int = 0
    """Bitmask of the cities whose plant has a Nucleum."""
    purple: tuple[str, ...] = ()
    milestone_tiles: tuple[str, ...] = ()
    """Milestone tile ids by segment, from the bottom."""
    conditions: tuple[tuple[Condition, int], ...] = ()
    """The end conditions met so far, each with the seat that met it."""
    round: int = 0
    """The round number, which is 0 during setup."""
    last_round: int | None = None
    turn: int = 0
    """The seat whose turn it is, which may differ from the deciding seat."""
    fulfilled_this_turn: bool = False
    events: list[Event] = []
    """The events emitted so far by the move being applied."""

    def push_tasks(self, *tasks: Task) -> None:
        """Push `tasks` onto the stack so that they run next, in argument order."""
        self.tasks += tasks[::-1]

    def list_players_clockwise(self) -> list[Player]:
        """Return all players in seat order, starting with seat `turn`."""
        return self.players[self.turn :] + self.players[: self.turn]
