"""The serialized form of a state: named fields and ids, independent of the memory layout.

Fields with default values are omitted, so adding a field changes no existing file or digest.
"""

from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from rules.bitmasks import iter_members, union_masks
from rules.nucleum import board, technologies
from rules.nucleum.baron import setup as baron_setup
from rules.nucleum.component_index import TRACKS
from rules.nucleum.components import Track
from rules.nucleum.events import Condition
from rules.nucleum.position import Deck, Player, Position, Railway, SoloState
from rules.nucleum.tasks import Task
from rules.schema import Amount, BoundedTuple, FrozenStruct, Name

type Number = Annotated[int, Meta(ge=0, le=1_000_000)]
type LongTuple[T] = Annotated[tuple[T, ...], Meta(max_length=10_000)]


class StoredPlayer(FrozenStruct, frozen=True):
    thaler: Number = field(name="thaler")
    workers: Amount = field(name="workers")
    vp: Number = field(name="vp")
    achievements: Number = field(name="achievements")
    income: dict[Track, Amount] = field(name="income")
    uranium: BoundedTuple[Amount] = field(name="uranium")
    experiment: str = field(name="experiment")
    hand: LongTuple[str] = field(name="hand")
    played: BoundedTuple[str] = field(name="played")
    contracts: BoundedTuple[Name | None] = field(name="contracts")
    fulfilled: LongTuple[str] = field(name="fulfilled")
    technologies: BoundedTuple[str] = field(name="technologies")
    markers: tuple[Amount, ...] = field(name="markers")
    recharges: Number = field(name="recharges")
    face_down: Amount = field(name="face_down", default=0)


class StoredPiece(FrozenStruct, frozen=True):
    piece: str = field(name="piece")
    owner: Amount | None = field(name="owner", default=None)
    energized: bool = field(name="energized", default=False)


class StoredRailway(FrozenStruct, frozen=True):
    owner: Amount = field(name="owner")
    tile: str = field(name="tile")
    turned: bool = field(name="turned", default=False)


class StoredCondition(FrozenStruct, frozen=True):
    condition: Condition = field(name="condition")
    seat: Amount = field(name="seat")


class StoredSolo(FrozenStruct, frozen=True):
    barons: Amount = field(name="barons")
    challenges: BoundedTuple[str] = field(name="challenges")
    dealt_experiment: bool = field(name="dealt_experiment")
    card: str = field(name="card")
    seen: BoundedTuple[str] = field(name="seen")
    draws: Annotated[dict[Name, Number], Meta(max_length=20)] = field(name="draws")


class Snapshot(FrozenStruct, frozen=True):
    game: Literal["nucleum"] = field(name="game")
    schema: Literal[1] = field(name="schema")
    players: Annotated[tuple[StoredPlayer, ...], Meta(min_length=2, max_length=4)] = field(
        name="players"
    )
    pending: LongTuple[Task] = field(name="pending")
    """The pending tasks, in execution order."""
    decks: dict[str, Deck] = field(name="decks")
    market: BoundedTuple[Name | None] = field(name="market")
    offer: BoundedTuple[Name | None] = field(name="offer")
    purple: BoundedTuple[str] = field(name="purple")
    milestone_tiles: BoundedTuple[str] = field(name="milestone_tiles")
    waiting_nucleums: BoundedTuple[bool] = field(name="waiting_nucleums")
    nucleums: BoundedTuple[str] = field(name="nucleums")
    coal_sold: dict[str, Number] = field(name="coal_sold")
    pieces: dict[str, StoredPiece] = field(name="pieces")
    rubble: LongTuple[str] = field(name="rubble")
    railways: dict[str, StoredRailway] = field(name="railways")
    conditions: BoundedTuple[StoredCondition] = field(name="conditions")
    round: Number = field(name="round")
    turn: Amount = field(name="turn")
    last_round: Number | None = field(name="last_round", default=None)
    fulfilled_this_turn: bool = field(name="fulfilled_this_turn", default=False)
    solo: StoredSolo | None = field(name="solo", default=None)


def create_snapshot(state: Position) -> Snapshot:
    map_index = state.map
    return Snapshot(
        game="nucleum",
        schema=1,
        players=tuple(map(_serialize_player, state.players)),
        pending=tuple(reversed(state.tasks)),
        decks=state.decks,
        market=state.market,
        offer=state.offer,
        purple=state.purple,
        milestone_tiles=state.milestone_tiles,
        waiting_nucleums=state.waiting_nucleums,
        nucleums=tuple(city.name for city in iter_members(state.nucleums, map_index.cities)),
        coal_sold={area.name: state.coal_sold[area.index] for area in map_index.coal},
        pieces={
            site.id: StoredPiece(
                placed_piece.piece.id, placed_piece.owner, bool(state.energized & site.bit)
            )
            for site, placed_piece in zip(map_index.sites, state.pieces, strict=True)
            if placed_piece
        },
        rubble=tuple(site.id for site in iter_members(state.rubble, map_index.sites)),
        railways={
            space.id: StoredRailway(railway.owner, railway.tile, railway.turned)
            for space, railway in zip(map_index.spaces, state.railways, strict=True)
            if railway
        },
        conditions=tuple(StoredCondition(*met_condition) for met_condition in state.conditions),
        round=state.round,
        turn=state.turn,
        last_round=state.last_round,
        fulfilled_this_turn=state.fulfilled_this_turn,
        solo=_serialize_solo(state.solo) if state.solo.barons else None,
    )


def _serialize_solo(solo: SoloState) -> StoredSolo:
    return StoredSolo(
        solo.barons, solo.challenges, solo.dealt_experiment, solo.card, solo.seen, solo.draws
    )


def _serialize_player(player: Player) -> StoredPlayer:
    return StoredPlayer(
        thaler=player.thaler,
        workers=player.workers,
        vp=player.vp,
        achievements=player.achievements,
        income=dict(zip(TRACKS, player.income, strict=True)),
        uranium=player.cubes,
        experiment=player.experiment,
        hand=player.hand,
        played=player.played,
        contracts=player.contracts,
        fulfilled=player.fulfilled,
        technologies=player.technologies,
        markers=player.markers,
        recharges=player.recharges,
        face_down=player.face_down,
    )


def restore_snapshot(state: Position, stored: Snapshot) -> None:
    """Load `stored` into the empty `state`. An unknown id or seat raises `LookupError`."""
    map_index, component_index = state.map, state.component_index
    if stored_solo := stored.solo:
        player_count = len(state.players) - stored_solo.barons
        solo = baron_setup.create_solo_state(
            component_index,
            player_count,
            stored_solo.barons,
            stored_solo.challenges,
            stored_solo.dealt_experiment,
        )
        baron_setup.seat_barons(
            state,
            replace(solo, card=stored_solo.card, seen=stored_solo.seen, draws=stored_solo.draws),
        )
    for player, entry in zip(state.players, stored.players, strict=True):
        _restore_player(state, player, entry)
    for name, placed_piece in stored.pieces.items():
        site = map_index.site[name]
        board.place_piece(
            state, placed_piece.owner, component_index.piece[placed_piece.piece], site
        )
        state.energized |= site.bit if placed_piece.energized else 0
    for name in stored.rubble:
        board.place_rubble(state, map_index.site[name])
    for name, stored_railway in stored.railways.items():
        board.place_railway(
            state,
            Railway(stored_railway.owner, stored_railway.tile, stored_railway.turned),
            map_index.space[name],
        )
    state.tasks = list(reversed(stored.pending))
    state.decks = {name: stored.decks[name] for name in state.decks}
    state.market, state.offer, state.purple = stored.market, stored.offer, stored.purple
    state.milestone_tiles = stored.milestone_tiles
    state.waiting_nucleums = stored.waiting_nucleums
    state.nucleums = union_masks(map_index.city[name].bit for name in stored.nucleums)
    state.coal_sold = tuple(stored.coal_sold[area.name] for area in map_index.coal)
    state.conditions = tuple(
        (met_condition.condition, met_condition.seat) for met_condition in stored.conditions
    )
    state.round, state.turn, state.last_round = stored.round, stored.turn, stored.last_round
    state.fulfilled_this_turn = stored.fulfilled_this_turn


def _restore_player(state: Position, player: Player, entry: StoredPlayer) -> None:
    player.thaler, player.workers, player.cubes = entry.thaler, entry.workers, entry.uranium
    player.vp, player.achievements = entry.vp, entry.achievements
    player.income = tuple(entry.income[track] for track in TRACKS)
    player.experiment, player.hand, player.played = entry.experiment, entry.hand, entry.played
    player.contracts, player.fulfilled = entry.contracts, entry.fulfilled
    player.markers, player.recharges = entry.markers, entry.recharges
    player.face_down = entry.face_down
    for name in entry.technologies:
        technologies.record_technology(player, state.component_index.technology[name])
