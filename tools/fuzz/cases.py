"""Runner of seeded fuzz cases: each input is either rejected cleanly, or played and rendered."""

import os
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from random import Random
from typing import Final
from unittest import mock

from net.protocol.framing import InvalidFrameError
from nucleum_game.games.nucleum.solo.high_scores import HighScoresError
from nucleum_game.storage.saves import SaveError
from rules import BadData, IllegalMove
from tools.fuzz import network_targets, storage_targets
from tools.fuzz.headless_app import HeadlessApplication

_MAX_ERROR_LINE_LENGTH: Final = 1000
"""Maximum characters per line of an error message, whatever input it quotes."""

FUZZ_TARGETS: Final[
    dict[str, tuple[Callable[[Random], storage_targets.ParseCallback], tuple[type[Exception], ...]]]
] = {
    "save": (storage_targets.generate_save_case, (SaveError,)),
    "settings": (storage_targets.generate_settings_case, (storage_targets.SettingsRejectedError,)),
    "records": (storage_targets.generate_high_scores_case, (HighScoresError,)),
    "set_files": (storage_targets.generate_component_files_case, (BadData,)),
    "set_data": (storage_targets.generate_component_data_case, (BadData,)),
    "position": (storage_targets.generate_state_case, (BadData,)),
    "move": (storage_targets.generate_move_case, (BadData, IllegalMove)),
    "message": (network_targets.generate_message_case, (InvalidFrameError,)),
    "listing": (network_targets.generate_discovery_case, (InvalidFrameError,)),
}


@dataclass(frozen=True, slots=True)
class CaseResult:
    """The result of one case. `seconds` is the CPU time that parsing took."""

    is_accepted: bool
    seconds: float


def run_case(target: str, seed: int) -> CaseResult:
    """Run the case of `target` for `seed` in a temporary data directory, and return its
    `CaseResult`. Any exception that propagates indicates a bug.
    """
    generate_case, expected_errors = FUZZ_TARGETS[target]
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as data_directory,
        mock.patch.dict(os.environ, NUCLEUM_HOME=data_directory),
        mock.patch("nucleum_game.match.match.BotWorker", return_value=mock.Mock(poll=lambda: None)),
    ):
        parse = generate_case(Random(seed))
        start = time.process_time()
        try:
            exercise = parse()
        except expected_errors as error:
            lines = str(error).splitlines()
            is_readable = all(
                line.isprintable() and len(line) <= _MAX_ERROR_LINE_LENGTH for line in lines
            )
            assert lines and is_readable, f"unreadable error: {str(error)[:200]!r}"  # noqa: PT017, PT018
            return CaseResult(False, time.process_time() - start)
        result = CaseResult(True, time.process_time() - start)
        with closing(HeadlessApplication()) as headless_app:
            exercise(headless_app)
        return result
