"""Write fixtures with every stored field: `python -m tools.generators.field_fixtures DIR`."""

import sys
from collections.abc import Iterable, Iterator
from copy import deepcopy, replace
from datetime import date
from pathlib import Path
from random import Random
from typing import Any, Final

import msgspec

from net.protocol import messages
from net.protocol.identity import PRIVATE_KEY_SIZE, Identity
from net.protocol.messages import (
    Address,
    LobbyState,
    Member,
    PreviousOwner,
    SeatAssignment,
    Seating,
    SeatingEntry,
)
from net.replication.replicated_log import ReplicatedLog
from nucleum_game.cli.result import GameResult
from nucleum_game.game_registry import GAMES
from nucleum_game.games.nucleum.solo import daily_attempts, high_scores
from nucleum_game.match.lan import credentials
from nucleum_game.match.lan.save_conversion import (
    convert_to_stored_entries,
    convert_to_stored_lobby_state,
)
from nucleum_game.match.lan.session_factory import create_game_config
from nucleum_game.seats import Seat
from nucleum_game.storage.crash_report import (
    CrashReport,
    RecordedInput,
    RecordingSegment,
    WindowGeometry,
)
from nucleum_game.storage.saves import SavedGame
from nucleum_game.storage.saves.lan_state import LanSaveState
from rules import CHANCE, Data, Dealer, GameLog, Move, State, nucleum, powergrid
from rules.nucleum import snapshot as nucleum_snapshot
from rules.nucleum import tasks
from rules.nucleum.position_builder import PositionBuilder
from rules.powergrid import snapshot as powergrid_snapshot
from tools.generators.field_coverage import CoverageItem, find_covered_items
from tools.generators.save_fixtures import SETTINGS
from tools.random_games import play_random_moves

_GAME_ID: Final = "0123456789abcdef"
_SECRET: Final = bytes(range(PRIVATE_KEY_SIZE))
_HOST_KEY, _GUEST_KEY, _FORMER_KEY = Identity(_SECRET).public_key, "b" * 64, "c" * 64
_SEED_COUNT: Final = 30
_OPTIONS: Final[tuple[tuple[str, Data], ...]] = (
    ("nucleum", {"players": 4, "first_game": True}),
    ("nucleum", {"players": 1, "barons": 2, "challenges": ["showman"], "dealt_experiment": True}),
    ("nucleum", {"players": 1, "barons": 1}),
    ("powergrid", {"players": 3, "open_money": True}),
    ("powergrid", {"players": 2, "map": "usa", "regions": ["northwest", "southwest", "south"]}),
)

type _Transition = tuple[str, Data, Move, set[CoverageItem]]
"""A game's name, a stored position, a legal move in it, and the items that the two cover."""


def _play_random_games() -> Iterator[tuple[str, State, Move]]:
    for seed in range(_SEED_COUNT):
        for name, options in _OPTIONS:
            state, rng = GAMES[name].from_options(options), Random(seed)
            while not state.is_over:
                move = rng.choice(state.legal_moves())
                yield name, state, move
                state.apply(move)


def _play_rival_turbine() -> Iterator[tuple[str, State, Move]]:
    """Yield `(game name, state, move)` for each step of an Energize through a rival's turbine.

    Random play does not cover this case.
    """
    builder = (
        PositionBuilder(2).add_lines(0, "Zittau-Aussig", "Aussig-Praha").add_nucleums("Zittau")
    )
    builder.add_piece(0, "mine 1", "Aussig mine 1", cubes=3).add_piece(0, "residence 3", "Praha 1")
    builder.add_piece(1, "turbine 1", "Zittau turbine 1").add_piece(
        1, "turbine 2", "Zittau turbine 2"
    )
    state = builder.build_state()
    for prefix in (
        *("play SA4", "energize", "aim at Praha 1", "use the plant in Zittau"),
        *("add uranium", "add uranium from mine 1 through", ""),
    ):
        move = next(move for move in state.legal_moves() if str(move).startswith(prefix))
        yield nucleum.NAME, state, move
        state.apply(move)


def _build_rare_tasks() -> Iterator[_Transition]:
    """Yield transitions that cover the tasks and task fields that random games do not produce."""
    initial_snapshot = nucleum_snapshot.create_snapshot(PositionBuilder(2, barons=1).build_state())
    for turn, task in (
        (1, tasks.BaronTurn(1, retry=True)),
        (0, tasks.PickFreeTile(0, or_workers=1, then_railway=True)),
        (0, tasks.PickBuilding(0, tasks.Perks(amount=2, anywhere=True))),
    ):
        snapshot = replace(initial_snapshot, turn=turn, pending=(task, tasks.NextTurn()))
        data = msgspec.to_builtins(snapshot)
        move = nucleum.from_data(data).legal_moves()[0]
        yield nucleum.NAME, data, move, set(find_covered_items((snapshot, move)))


def _select_transitions() -> list[_Transition]:
    """Return a greedy set cover: a subset of the candidate transitions that covers all of their
    coverage items.
    """
    candidates = list(_build_rare_tasks())
    seen: set[CoverageItem] = set()
    for source in (_play_rival_turbine(), _play_random_games()):
        for name, state, move in source:
            module: Any = nucleum_snapshot if name == nucleum.NAME else powergrid_snapshot
            items = set(find_covered_items((module.create_snapshot(state), move)))
            if not items <= seen:
                seen |= items
                candidates.append((name, state.to_data(), move, items))
    selected: list[_Transition] = []
    missing = seen.union(*(items for *_, items in candidates))
    while missing:
        selected.append(max(candidates, key=lambda candidate: len(candidate[3] & missing)))
        missing -= selected[-1][3]
    return selected


def _describe_transition(name: str, data: Data, move: Move) -> Data:
    state = GAMES[name].from_data(data)
    case = {
        "game": name,
        "text": str(move),
        "move": GAMES[name].encode_move(move),
        "decider": state.decider,
        "legal_move_count": len(state.legal_moves()),
        "digest": state.digest(),
    }
    state.apply(move)
    return case | {"next_digest": state.digest(), "position": data}


def _describe_setups() -> Iterator[Data]:
    custom_components = deepcopy(nucleum.standard_components())
    cards = [card | {"id": f"L{card['id']}"} for card in custom_components["setup"]["cards"]]
    custom_components["map-large"]["setup_cards"] = cards
    for index, (name, options) in enumerate(_OPTIONS):
        components = custom_components if index == 0 else None
        state = GAMES[name].from_options(options, components)
        while state.decider == CHANCE:
            state.apply(Dealer(1).draw(state))
        yield {"game": name, "options": options, "digest": state.digest(), "components": components}


def _build_lan_game() -> SavedGame:
    seats = (
        Seat("Ada", "red", "human"),
        Seat("Błażej", "teal", "human"),
        Seat("Otto", "yellow", "expert"),
    )
    legacy_game = SavedGame.create_new_game(powergrid.NAME, seats, {}, 7)
    play_random_moves(legacy_game, Random(1), 3)
    game_log = GameLog(
        powergrid, legacy_game.game_log.options, None, legacy_game.game_log.state.to_data()
    )
    assignments = (
        SeatAssignment(
            "Ada", "red", owner=_HOST_KEY, previous_owner=PreviousOwner("Mira", _FORMER_KEY)
        ),
        SeatAssignment("Błażej", "teal", owner=_GUEST_KEY, substitute_bot="easy"),
        SeatAssignment("Otto", "yellow", kind="expert"),
    )
    seating = Seating(
        assignments, _HOST_KEY, (_HOST_KEY, _GUEST_KEY), shows_clocks=True, allows_hints=False
    )
    replicated_log = ReplicatedLog.from_game_log(create_game_config(powergrid.NAME), game_log)
    replicated_log.append_entry(SeatingEntry(seating, 2))
    replicated_log.append_moves(
        replicated_log.game_log.state.legal_moves()[:1], undoable=True, duration_ms=1200
    )
    replicated_log.append_undo(duration_ms=300)
    replicated_log.append_moves(
        replicated_log.game_log.state.legal_moves()[1:2], undoable=True, duration_ms=500
    )
    members = (
        Member(
            "Ada",
            _HOST_KEY,
            (Address("127.0.0.1", 1),),
            is_ready=True,
            unreachable_keys=(_GUEST_KEY,),
        ),
        Member("Błażej", _GUEST_KEY, is_connected=False),
    )
    lobby_state = LobbyState(
        "gathering", "KRAFT", seating, game_log.options, members, 1, powergrid.NAME
    )
    lan_state = LanSaveState(
        _HOST_KEY,
        3,
        convert_to_stored_lobby_state(lobby_state),
        convert_to_stored_entries(replicated_log.entries),
    )
    legacy_moves, aids = tuple(legacy_game.serialize_moves()), ("hints", "undo")
    return SavedGame(
        _GAME_ID, seats, 7, replicated_log.game_log, legacy_moves, lan_state, aids, is_branch=True
    )


def _build_report(saved_game: SavedGame) -> CrashReport:
    data = replace(saved_game, lan_state=None).to_bytes()
    move = powergrid.encode_move(saved_game.game_log.state.legal_moves()[0])
    segment = RecordingSegment(
        start_time=1.5,
        settings=SETTINGS,
        geometry=WindowGeometry((1280, 650), 2.0),
        uses_keyboard=True,
        save_data=data,
        local_seats=[0],
        lesson="powergrid/auction",
        replay_index=1,
        inputs=[
            RecordedInput(
                2.0, is_busy=True, event=(1025, {"pos": [3, 4], "button": 1}), moves=(1, [move])
            ),
            RecordedInput(2.5, geometry=WindowGeometry((1920, 1080), 1.0)),
        ],
    )
    return CrashReport(
        fingerprint="ValueError in draw, scene.py",
        traceback=["ValueError: example"],
        system="Python on Linux",
        command=["verify", "game.nucleum"],
        saves=[data],
        continue_index=0,
        component_files={"tables.toml": b"# example"},
        segments=[segment],
    )


def _encode_lines(cases: Iterable[Data]) -> bytes:
    return b"".join(msgspec.json.encode(case) + b"\n" for case in cases)


def write_fixtures(output_directory: Path) -> None:
    """Create `output_directory`, which must not exist, and write one file per stored format."""
    saved_game, day = _build_lan_game(), date(2027, 1, 4)
    solo_result = high_scores.SoloResult(
        _GAME_ID, date(2027, 1, 5), "Ada", 97, (88, 90), True, ("showman",), True, day, ("undo",)
    )
    table_info = messages.TableInfo(1, _GAME_ID, powergrid.NAME, 4, True, "Ada", "lobby", 3, 2)
    handshake = (
        messages.Probe(b"caller"),
        messages.ProbeResponse(table_info, _HOST_KEY, b"host", b"signed"),
    )
    files = {
        "setups.jsonl": _encode_lines(_describe_setups()),
        "positions.jsonl": _encode_lines(
            _describe_transition(name, data, move) for name, data, move, _ in _select_transitions()
        ),
        "lan.nucleum": saved_game.to_bytes("All fields"),
        f"{_GAME_ID}.ticket": msgspec.json.encode(credentials._StoredCredential(_SECRET, "Ada")),
        "crash-report.json": msgspec.json.encode(_build_report(saved_game)),
        "settings.json": msgspec.json.encode(SETTINGS),
        "records.json": msgspec.json.encode([solo_result]),
        "daily.json": msgspec.json.encode({day: daily_attempts.Attempt(_GAME_ID, 40)}),
        "result.json": GameResult.from_saved_game(saved_game).to_json().encode(),
        "handshake.msgpack": msgspec.msgpack.encode(handshake),
    }
    output_directory.mkdir()
    for name, data in files.items():
        (output_directory / name).write_bytes(data)


if __name__ == "__main__":
    write_fixtures(Path(sys.argv[1]))
