"""Tests that run a seeded sample of fuzz cases, and inputs at and beyond the parsers' limits."""

import tracemalloc
from dataclasses import replace
from random import Random

import pygame
import pytest

from net.protocol import framing, limits
from nucleum_game.app.frontends import FRONTENDS
from nucleum_game.frontend.setup import GameOptionsForm
from nucleum_game.game_registry import GAMES
from nucleum_game.storage import saves
from nucleum_game.storage.saves import SaveError, StoredMove
from nucleum_game.storage.saves.format import MAX_FILE_SIZE
from nucleum_game.storage.settings import Settings
from rules import BadData
from tools.fuzz.cases import FUZZ_TARGETS, run_case
from tools.fuzz.samples import sample_game


@pytest.mark.parametrize("target", FUZZ_TARGETS)
def test_mutated_input_is_rejected_or_playable(target):
    pygame.display.init()
    case_count = 10 if target in ("save", "message", "set_files", "set_data") else 20
    assert {run_case(target, seed).is_accepted for seed in range(case_count)} == {True, False}


def create_oversized_payload(size):
    """Return about `size` bytes of msgpack arrays of empty lists.

    Each one-byte empty list decodes to about 60 bytes.
    """
    row = b"\xdc" + (40_000).to_bytes(2, "big") + b"\x90" * 40_000
    row_count = (size - 200) // len(row)
    return b"\xdc" + row_count.to_bytes(2, "big") + row * row_count


def test_decode_rejects_frame_exceeding_value_limit():
    with pytest.raises(
        framing.InvalidFrameError, match=f"value count exceeds {limits.MAX_DECODED_VALUES}"
    ):
        framing.decode_message(
            b"\x82\xa2is\xa4beat\xa1x" + create_oversized_payload(limits.MAX_LARGE_FRAME_SIZE)
        )


@pytest.mark.parametrize(
    "payload",
    [create_oversized_payload(MAX_FILE_SIZE), b"\x91" * 30 + b"\0", b"\x91" * 5000],
    ids=len,
)
def test_load_save_rejects_excessive_size_or_depth(tmp_path, payload):
    path = tmp_path / "bomb.nucleum"
    path.write_bytes(b"\x82\xa4kind\xacnucleum-save\xa7content" + payload)
    with pytest.raises(SaveError, match="far more than any game"):
        saves.load_save(path)


def test_decode_bounds_allocation_for_large_array_headers():
    tracemalloc.start()
    with pytest.raises(framing.InvalidFrameError):
        framing.decode_message((b"\xdc" + limits.MAX_CONTAINER_ITEMS.to_bytes(2, "big")) * 1000)
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak_bytes < 2**20


def test_load_save_rejects_legacy_move_with_invalid_seat(tmp_path):
    path, legacy_moves = tmp_path / "game.nucleum", (StoredMove(7, {}, "a move"),)
    path.write_bytes(replace(sample_game(Random(1), 20), legacy_moves=legacy_moves).to_bytes())
    with pytest.raises(SaveError, match="seats do not fit"):
        saves.load_save(path)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_options_error_message_is_short_and_printable(game):
    with pytest.raises(BadData) as exception_info:
        game.from_options({"players": 2, "\x1b[2J\n" * 9000: 1})
    assert str(exception_info.value).isprintable()
    assert len(str(exception_info.value)) <= 400


def test_stored_component_path_with_nul_is_reported_missing():
    form = GameOptionsForm.from_settings(
        FRONTENDS["nucleum"].setup, Settings(component_sets={"nucleum": "a\0"})
    )
    assert form.validation_errors == ("There is no such folder.",)
