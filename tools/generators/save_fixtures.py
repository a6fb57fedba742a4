"""Write a data directory for `tests/fixtures`: `python -m tools.generators.save_fixtures DIR`."""

import os
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import closing
from copy import deepcopy
from dataclasses import replace
from datetime import date
from pathlib import Path
from random import Random
from typing import Final

from net.protocol.messages import PlayerRequest, SeatRequest
from nucleum_game.game_registry import GAMES
from nucleum_game.games.nucleum.solo import high_scores
from nucleum_game.match.lan import session_factory
from nucleum_game.match.lan.discovery import start_address_probe
from nucleum_game.match.lan.match import LanMatch
from nucleum_game.seats import COLOURS, Seat
from nucleum_game.storage import saves, settings
from nucleum_game.storage.saves import SavedGame
from rules import Data, GameLog

_PLAYER_NAMES: Final = ("Ada", "Błażej", "Mira")
_MOVE_COUNT: Final = 40
SETTINGS: Final = settings.Settings(
    language="pl",
    fullscreen=True,
    animation_speed=2.0,
    reduced_motion=True,
    interface_scale=0.75,
    effects_volume=0.25,
    music_volume=0.0,
    warn_before_draw=False,
    auto_end_turn=True,
    follow_active_board=False,
    shuffle_seats=False,
    finished_a_game=True,
    last_table=(Seat("Błażej", "red", "human"), Seat("Otto", "blue", "expert")),
    baron_speed=4.0,
    solo_barons=2,
    solo_challenges=("showman",),
    tips=False,
    tips_seen=("nucleum/experiment",),
    lessons_done=("nucleum/tiles",),
    name="Błażej",
    last_game="powergrid",
    game_options={"powergrid": {"map": "usa"}},
    component_sets={"nucleum": "components/mine"},
)
"""Every field has a non-default value."""


def _create_seats(seat_kinds: Sequence[str]) -> list[Seat]:
    return [Seat(*seat) for seat in zip(_PLAYER_NAMES, COLOURS, seat_kinds, strict=False)]


def _play_local_game(
    game: str, seat_kinds: Sequence[str], options: Data, custom_components: Data | None = None
) -> SavedGame:
    saved_game, rng = (
        SavedGame.create_new_game(game, _create_seats(seat_kinds), options, 7),
        Random(1),
    )
    game_log = GameLog(GAMES[game], saved_game.game_log.options, custom_components)
    saved_game = replace(saved_game, game_log=game_log)
    saved_game.apply_pending_draws()
    for _ in range(_MOVE_COUNT):
        is_human = saved_game.seats[game_log.state.decider].is_human
        game_log.play_moves([rng.choice(game_log.state.legal_moves())], undoable=is_human)
        saved_game.apply_pending_draws()
    return saved_game


def _play_lan_game(game: str) -> SavedGame:
    listen_address, rng = session_factory.ListenAddress("127.0.0.1", 0), Random(1)
    host = session_factory.host_new_game(
        game, _create_seats(["human", "remote"]), {}, "Ada", "KRAFT", listen_address
    )
    while not host.snapshot.addresses:
        time.sleep(0.01)
    probe_result = start_address_probe(
        str(host.snapshot.addresses[0]), listen_address.interface
    ).future.result()
    assert probe_result
    guest = session_factory.join_table(
        probe_result, "KRAFT", SeatRequest("Ben", (PlayerRequest("Ben"),)), listen_address
    )
    while guest.snapshot.role != "guest":
        time.sleep(0.01)
    session_factory.start_game(host)
    while not (host.snapshot.is_live and guest.snapshot.is_live):
        time.sleep(0.01)
    with closing(LanMatch(host)) as host_match, closing(LanMatch(guest)) as guest_match:
        while host.snapshot.action_count < _MOVE_COUNT // 2:
            for match in (host_match, guest_match):
                time.sleep(0.05)
                match.update(bots_may_move=False)
                if match.is_local_turn:
                    match.play_moves([rng.choice(match.state.legal_moves())])
        assert host.saved_game
        return host.saved_game


def _create_custom_components(game: str) -> Data:
    """Return a copy of the standard component set of `game` with the starting money
    increased by 3.
    """
    data = deepcopy(GAMES[game].standard_components())
    if game == "nucleum":
        data["boards"]["start"]["thaler"] += 3
    else:
        data["tables"]["starting_money"] += 3
    return data


def _create_games() -> dict[str, SavedGame]:
    games = {
        "nucleum-solo": _play_local_game("nucleum", ["human", "baron"], {"challenges": ["showman"]})
    }
    for game in GAMES:
        games[f"{game}-hot-seat"] = _play_local_game(game, ["human"] * 3, {})
        games[f"{game}-bots"] = _play_local_game(game, ["human", "easy", "expert"], {})
        games[f"{game}-edited"] = _play_local_game(
            game, ["human"] * 2, {}, _create_custom_components(game)
        )
        games[f"{game}-lan"] = _play_lan_game(game)
    solo_game = games["nucleum-solo"]
    games["nucleum-branch"] = solo_game.create_branch(solo_game.move_count - 5)
    return games


def main(output_directory: Path) -> None:
    """Set `NUCLEUM_HOME` to `output_directory`, and write sample saves, settings and high scores
    there.
    """
    for name, saved_game in _create_games().items():
        saves.save_to_directory(
            output_directory / "saves", name, saved_game.id, saved_game.to_bytes(name)
        )
    os.environ["NUCLEUM_HOME"] = str(output_directory)
    settings.save_settings(SETTINGS)
    day = date(2027, 1, 4)
    high_scores.record_result(
        high_scores.SoloResult("1" * 16, day, "Błażej", 131, (118,), True, daily=day)
    )
    high_scores.record_result(
        high_scores.SoloResult(
            "2" * 16, day, "Ada", 97, (104, 88), False, ("showman",), True, None, ("undo",)
        )
    )
    (output_directory / ".lock").unlink(missing_ok=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temp_directory:  # for credentials and autosaves
        os.environ["NUCLEUM_HOME"] = temp_directory
        main(Path(sys.argv[1]).absolute())
