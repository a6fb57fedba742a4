"""Tests that `tools.generators.field_fixtures` output covers and preserves all stored fields."""

import json
import shutil
from datetime import date

import msgpack
import msgspec
import pytest

from net.protocol import messages
from nucleum_game.cli.result import GameResult
from nucleum_game.game_registry import GAMES
from nucleum_game.games.nucleum.solo import high_scores
from nucleum_game.match.lan import credentials, session_factory
from nucleum_game.match.lan.save_conversion import convert_to_lobby_state, convert_to_log_entries
from nucleum_game.storage import crash_report, saves, settings
from nucleum_game.storage.saves import format as save_format
from rules import CHANCE, Dealer
from tests.nucleum_game.storage.test_old_saves import FIXTURE_DIRECTORY, drop_added_fields
from tools.generators.field_coverage import find_covered_items, list_required_items
from tools.generators.stored_schema import USER_DATA_TYPES, Schema

DIRECTORY = FIXTURE_DIRECTORY / "all-fields"
GAME_ID = "0123456789abcdef"


def read_cases(file_name):
    paths = sorted(FIXTURE_DIRECTORY.glob(f"*/{file_name}"))
    return [json.loads(line) for path in paths for line in path.read_bytes().splitlines()]


POSITIONS, SETUPS = read_cases("positions.jsonl"), read_cases("setups.jsonl")


def read_documents():
    """Yield the label in `USER_DATA_TYPES` and the untyped data of each stored document."""
    for case in POSITIONS:
        yield f"{case['game']}.snapshot", case["position"]
        yield f"{case['game']}.move", case["move"]
    for case in SETUPS:
        yield f"{case['game']}.options", case["options"]
    for path in FIXTURE_DIRECTORY.glob("*/lan.nucleum"):
        yield "save", msgpack.unpackb(path.read_bytes())["content"]
    for path in FIXTURE_DIRECTORY.glob("*/handshake.msgpack"):
        yield from (("handshake", message) for message in msgpack.unpackb(path.read_bytes()))
    for path in FIXTURE_DIRECTORY.glob("*/records.json"):
        yield from (("record", record) for record in json.loads(path.read_bytes()))
    for label, pattern in {
        "settings": "settings.json",
        "ticket": "*.ticket",
        "crash_report": "crash-report.json",
        "json_result": "result.json",
        "daily_attempts": "daily.json",
    }.items():
        yield from (
            (label, json.loads(it.read_bytes())) for it in FIXTURE_DIRECTORY.glob(f"*/{pattern}")
        )


def decode_document(label, data):
    return msgspec.convert(data, USER_DATA_TYPES[label], str_keys=True)


def test_fixtures_cover_every_struct_and_non_default_value_of_every_field():
    save = save_format.read_save(DIRECTORY / "lan.nucleum")
    component_sets = [(it["game"], it["components"]) for it in SETUPS if it["components"]]
    values = [decode_document(label, data) for label, data in read_documents()]
    for game, data in (*component_sets, (save.game, save.components)):
        values.append(decode_document(f"{game}.components", data))
    expected = {
        item for struct in Schema(USER_DATA_TYPES).labels for item in list_required_items(struct)
    }
    assert expected - set(find_covered_items(values)) == set()


def test_document_round_trip_preserves_all_values():
    for label, data in read_documents():
        codec = msgspec.msgpack if label in ("save", "handshake") else msgspec.json
        assert (
            drop_added_fields(data, codec.decode(codec.encode(decode_document(label, data))))
            == data
        ), label


@pytest.mark.parametrize("case", POSITIONS, ids=lambda case: f"{case['game']} {case['text']}")
def test_position_and_move_decode_to_expected_values(case):
    game = GAMES[case["game"]]
    state, move = game.from_data(case["position"]), game.decode_move(case["move"])
    assert (state.digest(), state.decider) == (case["digest"], case["decider"])
    assert (str(move), len(state.legal_moves())) == (case["text"], case["legal_move_count"])
    state.apply(move)
    assert state.digest() == case["next_digest"]


@pytest.mark.parametrize("case", SETUPS, ids=lambda case: str(case["options"]))
def test_options_and_components_set_up_same_game(case):
    state = GAMES[case["game"]].from_options(case["options"], case["components"])
    while state.decider == CHANCE:
        state.apply(Dealer(1).draw(state))
    assert state.digest() == case["digest"]


def test_save_keeps_its_seats_history_and_flags():
    loaded = saves.load_save(DIRECTORY / "lan.nucleum")
    saved = loaded.saved_game
    assert (loaded.log_error, loaded.snapshot_error) == (None, None)
    assert [(seat.name, seat.colour, seat.is_human) for seat in saved.seats] == [
        ("Ada", "red", True), ("Błażej", "teal", True), ("Otto", "yellow", False),
    ]  # fmt: skip
    assert (saved.id, saved.seed, saved.used_aids) == (GAME_ID, 7, ("hints", "undo"))
    assert saved.is_branch
    assert saved.game_log.base["phase"] == "auction"
    assert (saved.legacy_moves[0].seat, saved.legacy_moves[0].text[:9]) == (CHANCE, "draw seat")
    assert (len(saved.game_log.steps), saved.game_log.undo_points) == (1, [0])
    summary = save_format.read_save_header(DIRECTORY / "lan.nucleum")
    assert isinstance(summary, save_format.SaveHeader)
    assert (summary.name, summary.seats, bool(summary.lan)) == ("All fields", saved.seats, True)
    assert len(summary.legacy_moves) + len(summary.log) == saved.move_count


def test_lan_save_keeps_its_seating_members_and_entries():
    shared = saves.load_save(DIRECTORY / "lan.nucleum").saved_game.lan_state
    room = convert_to_lobby_state(shared)
    seating = room.seating
    host, guest = room.members
    assert [it.active_kind for it in seating.assignments] == ["human", "easy", "expert"]
    assert [it.owner for it in seating.assignments] == [host.public_key, guest.public_key, ""]
    assert (
        seating.assignments[0].previous_owner.name,
        seating.assignments[0].previous_owner.public_key,
    ) == ("Mira", "c" * 64)
    assert (seating.host, seating.voters) == (
        shared.public_key,
        (host.public_key, guest.public_key),
    )
    assert (seating.shows_clocks, seating.allows_hints) == (True, False)
    assert (room.phase, room.code, room.move_count, room.game) == (
        "gathering",
        "KRAFT",
        1,
        "powergrid",
    )
    assert (host.is_connected, host.is_ready, host.unreachable_keys) == (
        True,
        True,
        (guest.public_key,),
    )
    assert (guest.is_connected, str(host.addresses[0])) == (False, "127.0.0.1:1")
    seated, played, undone, _ = convert_to_log_entries(shared)
    assert (shared.promised_epoch, seated.epoch, seated.seating) == (3, 2, seating)
    assert (type(played), played.undoable, played.duration_ms) == (messages.MoveEntry, True, 1200)
    assert (type(undone), undone.duration_ms) == (messages.UndoEntry, 300)


def test_ticket_reclaims_its_seat_and_entries_replay(data_directory):
    saved = saves.load_save(DIRECTORY / "lan.nucleum").saved_game
    (data_directory / "lan").mkdir()
    shutil.copy(DIRECTORY / f"{GAME_ID}.ticket", data_directory / "lan")
    ticket = credentials.acquire_credential(GAME_ID, "")
    ticket.release()
    assert (ticket.is_new, ticket.stored.name, ticket.identity.public_key) == (
        False,
        "Ada",
        saved.lan_state.public_key,
    )
    ledger = session_factory.create_peer(
        "powergrid", GAME_ID, ticket, messages.SeatRequest(""), saved
    ).peer_state.log
    assert (tuple(ledger.entries), sum(ledger.elapsed_ms)) == (
        convert_to_log_entries(saved.lan_state),
        2000,
    )


def test_settings_decode_to_expected_values(data_directory):
    shutil.copy(DIRECTORY / "settings.json", data_directory)
    loaded, problem = settings.load_settings()
    assert (problem, loaded.language, loaded.name) == (None, "pl", "Błażej")
    assert (loaded.effects_volume, loaded.music_volume, loaded.interface_scale) == (0.25, 0, 0.75)
    assert (loaded.animation_speed, loaded.baron_speed, loaded.solo_barons) == (2, 4, 2)
    assert loaded.fullscreen is loaded.reduced_motion is loaded.finished_a_game is True
    assert loaded.warn_before_draw is loaded.follow_active_board is False
    assert loaded.shuffle_seats is loaded.tips is False
    assert [seat.kind for seat in loaded.last_table] == ["human", "expert"]
    assert (loaded.tips_seen, loaded.lessons_done) == (("nucleum/experiment",), ("nucleum/tiles",))
    assert (loaded.last_game, loaded.solo_challenges) == ("powergrid", ("showman",))
    assert loaded.game_options == {"powergrid": {"map": "usa"}}
    assert loaded.component_sets == {"nucleum": "components/mine"}


def test_record_decodes_to_expected_values(data_directory):
    shutil.copy(DIRECTORY / "records.json", data_directory)
    (record,) = high_scores.load_results()
    assert (record.game_id, record.name, record.used_aids) == (GAME_ID, "Ada", ("undo",))
    assert (record.score, record.baron_scores, record.won) == (97, (88, 90), True)
    assert (record.day, record.daily) == (date(2027, 1, 5), date(2027, 1, 4))
    assert (record.category, record.first_game) == ((2, ("showman",)), True)


def test_redacted_crash_report_decodes_to_expected_values():
    loaded = crash_report.read_report(FIXTURE_DIRECTORY / "redacted-report" / "crash-report.json")
    assert (loaded.continue_index, loaded.component_files) == (0, {"tables.toml": b"# example"})


def test_crash_report_decodes_to_expected_values(tmp_path):
    loaded = crash_report.read_report(DIRECTORY / "crash-report.json")
    assert (loaded.fingerprint, loaded.system) == (
        "ValueError in draw, scene.py",
        "Python on Linux",
    )
    assert (loaded.traceback, loaded.command[0]) == (["ValueError: example"], "verify")
    (take,) = loaded.segments
    assert (take.start_time, take.geometry.size, take.geometry.pixel_ratio) == (1.5, (1280, 650), 2)
    assert (take.uses_keyboard, take.local_seats, take.replay_index) == (True, [0], 1)
    assert (take.lesson, take.settings.language) == ("powergrid/auction", "pl")
    click, resize = take.inputs
    assert (click.timestamp, click.is_busy, click.event) == (
        2,
        True,
        (1025, {"pos": [3, 4], "button": 1}),
    )
    assert (resize.geometry.size, loaded.saves) == ((1920, 1080), [take.save_data])
    (path := tmp_path / "take.nucleum").write_bytes(take.save_data)
    record = saves.load_save(path).saved_game.game_log
    move_count, (move,) = click.moves
    assert move_count == len(record.steps)
    assert record.game.decode_move(move) in record.state.legal_moves()


def test_json_result_is_unchanged():
    expected = json.loads((DIRECTORY / "result.json").read_bytes())
    actual = json.loads(
        GameResult.from_saved_game(saves.load_save(DIRECTORY / "lan.nucleum").saved_game).to_json()
    )
    assert drop_added_fields(expected, actual) == expected


def test_handshake_decodes_to_expected_values():
    data = (DIRECTORY / "handshake.msgpack").read_bytes()
    knock, greeting = msgspec.msgpack.decode(data, type=list[messages.Message])
    assert (type(knock), knock.nonce) == (messages.Probe, b"caller")
    assert (greeting.nonce, greeting.signature) == (b"host", b"signed")
    notice = greeting.table_info
    assert (notice.protocol, notice.game, notice.rules_version) == (1, "powergrid", 4)
    assert (notice.table, notice.hosting, notice.host) == (GAME_ID, True, "Ada")
    assert (notice.state, notice.seats, notice.open_seats) == ("lobby", 3, 2)
