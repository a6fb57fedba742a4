"""Events that record the effects of a move, from which the UI derives text and animation."""

from typing import Literal

from msgspec import Struct

from rules import game
from rules.game import AutomaticMove
from rules.nucleum.baron_reasons import Reason
from rules.nucleum.components import Track
from rules.nucleum.moves import Use
from rules.nucleum.tasks import Fuel

type Resource = Literal["vp", "thaler", "workers", "uranium", "achievements"] | Track
type Condition = Literal["tiles", "contracts", "recharges", "technologies", "vp"]


class _Event(Struct, game.Event, frozen=True):
    pass


class Changed(_Event, frozen=True):
    """A resource change; a negative `amount` is a cost. For uranium, `site` is the mine's id."""

    seat: int
    resource: Resource
    amount: int
    site: str = ""


class Converted(_Event, frozen=True):
    seat: int
    resource: Literal["uranium", "workers"]


class ExperimentChosen(_Event, frozen=True):
    seat: int
    experiment: str


class NeutralBuilt(_Event, frozen=True):
    building: str
    site: str


class TurnBegan(_Event, frozen=True):
    seat: int
    round: int


class TilePlayed(_Event, frozen=True):
    seat: int
    tile: str
    slot: int


class ActionBegan(_Event, frozen=True):
    seat: int
    use: Use


class ActionsLost(_Event, frozen=True):
    """Actions that were skipped or impossible."""

    seat: int
    uses: tuple[Use, ...]


class RailwayLaid(_Event, frozen=True):
    seat: int
    tile: str
    space: str
    turned: bool


class Matched(_Event, frozen=True):
    """A colour match of one end of the tile on `space`, which grants `use` to `seat`."""

    seat: int
    space: str
    use: Use


class LineOpened(_Event, frozen=True):
    link: str


class Built(_Event, frozen=True):
    seat: int
    piece: str
    site: str


class TileTaken(_Event, frozen=True):
    """A tile was taken. `slot` is its market index, or None for a tile from an Experiment."""

    seat: int
    tile: str
    slot: int | None


class MarketSlid(_Event, frozen=True):
    """The market tiles shifted right to close the gaps. `before` is the previous market."""

    before: tuple[str | None, ...]


class TileDealt(_Event, frozen=True):
    tile: str
    slot: int


class ContractDealt(_Event, frozen=True):
    contract: str
    space: int


class ContractTaken(_Event, frozen=True):
    seat: int
    contract: str
    space: int
    slot: int


class ContractFulfilled(_Event, frozen=True):
    seat: int
    contract: str


class Energized(_Event, frozen=True):
    seat: int
    site: str
    plant: str
    fuel: Fuel
    power: int


class Unlocked(_Event, frozen=True):
    seat: int
    technology: str


class Recharged(_Event, frozen=True):
    seat: int


class MarkerPlaced(_Event, frozen=True):
    seat: int
    space: int


class NucleumPlaced(_Event, frozen=True):
    """A Nucleum was placed in `city`. `seat` is None during setup."""

    seat: int | None
    city: str


class KingsDay(_Event, frozen=True):
    """A King's Day. `awards` holds the VP that each seat is about to gain."""

    awards: tuple[int, ...]


class TilesReturned(_Event, frozen=True):
    seat: int
    tiles: tuple[str, ...]


class ConditionMet(_Event, frozen=True):
    seat: int
    condition: Condition


class EndTriggered(_Event, frozen=True):
    last_round: int


class PlayEnded(_Event, frozen=True):
    """The last turn has ended; the final markers are placed next."""


class GameOver(_Event, frozen=True):
    pass


class Reasoned(_Event, AutomaticMove, frozen=True):
    """A Baron's reasons for the preceding event, not counting `Changed` events."""

    seat: int
    reasons: tuple[Reason, ...]


class QueueShuffled(_Event, frozen=True):
    seat: int
    queue: tuple[str, ...]


class DieRolled(_Event, frozen=True):
    """A die roll that selects `tile` from a Baron's `queue`."""

    seat: int
    roll: int
    tile: str
    queue: tuple[str, ...]


class LogicCardDrawn(_Event, frozen=True):
    seat: int
    card: str


class TileUsed(_Event, frozen=True):
    """A Baron's use of `tile` for its actions instead of as a railway."""

    seat: int
    tile: str


class TileQueued(_Event, frozen=True):
    """A tile or the stopblock was moved to the back of a queue. `queue` is the previous order."""

    seat: int
    tile: str
    queue: tuple[str, ...]


class ThalerTaken(_Event, frozen=True):
    """A Baron's gain of Thaler instead of the usual effect of `use`."""

    seat: int
    use: Use


class LastTurnBegan(_Event, frozen=True):
    """A Baron's last turn, which uses no tile."""

    seat: int


type Event = (
    Changed | Converted | ExperimentChosen | NeutralBuilt | TurnBegan | TilePlayed | ActionBegan
    | ActionsLost | RailwayLaid | Matched | LineOpened | Built | TileTaken | MarketSlid | TileDealt
    | ContractDealt | ContractTaken | ContractFulfilled | Energized | Unlocked | Recharged
    | MarkerPlaced | NucleumPlaced | KingsDay | TilesReturned | ConditionMet | EndTriggered
    | PlayEnded | GameOver | Reasoned | QueueShuffled | DieRolled | LogicCardDrawn | TileUsed
    | TileQueued | ThalerTaken | LastTurnBegan
)  # fmt: skip
