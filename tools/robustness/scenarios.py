"""The start scenarios of the monkey test, each of which opens an initial screen."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cache, partial
from random import Random
from typing import Final

from net.protocol.messages import PlayerRequest, SeatRequest
from nucleum_game.app import attract
from nucleum_game.cli.simulate import play_bot_game
from nucleum_game.game_registry import GAMES
from nucleum_game.match import Match
from nucleum_game.match.lan import session_factory
from nucleum_game.match.lan.discovery import start_address_probe
from nucleum_game.match.lan.match import LanMatch
from nucleum_game.match.lan.session import Session
from nucleum_game.match.lan.session_factory import ListenAddress
from nucleum_game.replay.scene import ReplayScene
from nucleum_game.seats import COLOURS, HUMAN, REMOTE, Seat, parse_seats
from nucleum_game.storage import saves
from nucleum_game.storage.saves import SavedGame
from nucleum_game.tutorial.course import list_courses
from nucleum_game.ui.scene import Scene
from tools.robustness.liveness import LivenessError
from tools.robustness.random_input import Monkey
from tools.robustness.sandbox import LOOPBACK

type Scenario = Callable[[Monkey], Iterator[None]]
"""A generator that opens a screen, yields while input is sent, and then cleans up."""

MAX_SEATS = len(COLOURS)
_JOIN_CODE: Final = "KRAFT"
_TIMEOUT: Final = 60


@cache
def _play_full_game(game: str, seats: str) -> SavedGame:
    """Return a finished `game` in which the easy bot made the moves of the human `seats`."""
    bot_seats = parse_seats(seats.replace(HUMAN, "easy"), game)
    return replace(play_bot_game(game, bot_seats, {}, len(seats)), seats=parse_seats(seats, game))


def _sample_game(rng: Random, game: str, progress: float, allow_solo: bool = True) -> SavedGame:
    """Return `game` with a random seating, rewound to the fraction `progress` of its moves."""
    seatings = [",".join([HUMAN] * count) for count in GAMES[game].SEATS if count <= MAX_SEATS]
    opponent_counts = range(1, min(3, MAX_SEATS)) if allow_solo else ()
    seatings += [
        HUMAN + f",{opponent_kind}" * count
        for opponent_kind in GAMES[game].OPPONENTS
        for count in opponent_counts
    ]
    saved_game = _play_full_game(game, rng.choice(seatings)).copy()
    saved_game.game_log.truncate_moves(round(saved_game.move_count * progress))
    saved_game.apply_pending_draws()
    return replace(saved_game, id=rng.randbytes(8).hex())


def _sample_progress(rng: Random) -> float:
    return rng.choice((0, 0.99, *[rng.random()] * 6))


def _assign_random_bots(rng: Random, saved_game: SavedGame) -> SavedGame:
    seat_kinds = [
        seat.kind if not seat.is_human else rng.choice((HUMAN, "easy"))
        for seat in saved_game.seats[1:]
    ]
    return replace(saved_game, seats=parse_seats(",".join([HUMAN, *seat_kinds])))


def _click_button(monkey: Monkey, name: str) -> None:
    monkey.render_frame(1)
    monkey.click_hotspot(
        next(hotspot for hotspot in monkey.list_clickable_hotspots() if hotspot.key == (name,))
    )


def _create_menu_scenario(*button_names: str) -> Scenario:
    def open_menu(monkey: Monkey) -> Iterator[None]:
        for name in button_names:
            _click_button(monkey, name)
        yield

    return open_menu


def _open_attract_mode(monkey: Monkey) -> Iterator[None]:
    monkey.render_frame(attract.IDLE_TIMEOUT)
    yield


def _open_save_list(monkey: Monkey) -> Iterator[None]:
    for game in GAMES:
        for progress in (_sample_progress(monkey.rng), 1):
            path = saves.write_named_save(
                _sample_game(monkey.rng, game, progress), f"{game} {progress:.0%}"
            )
    path.with_stem("truncated").write_bytes(path.read_bytes()[:999])
    _click_button(monkey, "load")
    yield


def _open_table(game: str, monkey: Monkey, progress: float | None = None) -> Iterator[None]:
    rng = monkey.rng
    saved_game = _sample_game(rng, game, _sample_progress(rng) if progress is None else progress)
    monkey.app.navigator.show_match(
        Match.create_with_autosave(
            _assign_random_bots(rng, saved_game) if rng.random() < 0.5 else saved_game
        )
    )
    yield


def _open_replay(game: str, monkey: Monkey, review: bool = False) -> Iterator[None]:
    saved_game = _sample_game(
        monkey.rng, game, monkey.rng.choice((1, _sample_progress(monkey.rng)))
    )
    monkey.app.navigator.open_replay(saved_game)
    scene = monkey.app.scene
    assert isinstance(scene, ReplayScene)
    if review:
        scene.open_review()
    yield


def _open_lesson(monkey: Monkey) -> Iterator[None]:
    course = monkey.rng.choice(list_courses())
    monkey.app.navigator.start_lesson(course.game, monkey.rng.choice(list(course.lessons)))
    yield


def _wait_until(predicate: Callable[[], object]) -> None:
    deadline = time.monotonic() + _TIMEOUT
    while not predicate():
        if time.monotonic() > deadline:
            raise LivenessError(f"{predicate} is still false after {_TIMEOUT} s")
        time.sleep(0.002)


def _join_table(host: Session, name: str) -> Session:
    _wait_until(lambda: host.snapshot.addresses)
    probe_result = start_address_probe(str(host.snapshot.addresses[0]), LOOPBACK).future.result()
    assert probe_result
    guest = session_factory.join_table(
        probe_result,
        _JOIN_CODE,
        SeatRequest(name, (PlayerRequest(name),), is_ready=True),
        ListenAddress(),
    )
    _wait_until(lambda: guest.snapshot.role == "guest")
    return guest


@contextmanager
def _run_remote_peer(monkey: Monkey, session: Session) -> Iterator[None]:
    """Play the seats of `session` with random moves and undos, and close it on exit."""
    rng, matches = Random(monkey.rng.random()), list[LanMatch]()

    def update_peer() -> None:
        if not matches and session.snapshot.is_live and session.saved_game:
            matches.append(LanMatch(session))
        for match in matches:
            match.update(bots_may_move=True)
            match.drain_updates()
            if not match.undo_block_reason and rng.random() < 0.1:
                match.undo_move_batch()
            elif match.is_local_turn and rng.random() < 0.5:
                match.play_moves([rng.choice(match.state.legal_moves())])

    monkey.on_frame = update_peer
    with closing(session):
        yield


def _host_table(monkey: Monkey) -> Session:
    kinds = zip(COLOURS, (HUMAN, REMOTE, "easy"), strict=False)
    seats = [Seat("", colour, kind) for colour, kind in kinds]
    return session_factory.host_new_game(
        monkey.rng.choice(list(GAMES)), seats, {}, "Ada", _JOIN_CODE, ListenAddress()
    )


def _open_lobby(monkey: Monkey) -> Iterator[None]:
    host = _host_table(monkey)
    local_session, remote_session = monkey.rng.sample((host, _join_table(host, "Ben")), 2)
    monkey.app.navigator.open_lobby(local_session)
    with _run_remote_peer(monkey, remote_session):
        yield


def _has_scene_changed(monkey: Monkey, scene: Scene) -> bool:
    monkey.render_frame(0.1)
    return monkey.app.scene is not scene


def _open_join_screen(monkey: Monkey) -> Iterator[None]:
    host = _host_table(monkey)
    _wait_until(lambda: host.snapshot.addresses)
    monkey.suggested_texts = _JOIN_CODE, str(host.snapshot.addresses[0])
    _click_button(monkey, "join")
    if monkey.rng.random() < 0.7:
        join_scene = monkey.app.scene
        monkey.type_in_field(("address",), monkey.suggested_texts[1])
        monkey.press_key("return")
        _wait_until(partial(_has_scene_changed, monkey, join_scene))
    with _run_remote_peer(monkey, host):
        yield


def _open_lan_table(game: str, monkey: Monkey) -> Iterator[None]:
    rng = monkey.rng
    saved_game = _sample_game(rng, game, _sample_progress(rng), allow_solo=False)
    kinds = [HUMAN, REMOTE, *["easy"] * (len(saved_game.seats) - 2)]
    host = session_factory.host_saved_game(
        saves.write_named_save(saved_game, "LAN"), kinds, "Ada", _JOIN_CODE, ListenAddress()
    )
    guest = _join_table(host, "Ben")
    session_factory.start_game(host)
    _wait_until(lambda: host.snapshot.is_live and guest.snapshot.is_live and guest.saved_game)
    local_session, remote_session = rng.sample((host, guest), 2)
    monkey.app.navigator.show_lan_match(LanMatch(local_session))
    with _run_remote_peer(monkey, remote_session):
        yield


SCENARIOS: Final[dict[str, Scenario]] = {
    "title": _create_menu_scenario(),
    "demonstration": _open_attract_mode,
    **{
        name: _create_menu_scenario(name)
        for name in ("new", "solo", "settings", "guide", "learn", "host", "records")
    },
    "sets": _create_menu_scenario("new", "components"),
    "saves": _open_save_list,
    "lesson": _open_lesson,
    "lobby": _open_lobby,
    "join": _open_join_screen,
    **{
        f"{game} {name}": scenario
        for game in GAMES
        for name, scenario in (
            ("table", partial(_open_table, game)),
            ("results", partial(_open_table, game, progress=1)),
            ("replay", partial(_open_replay, game)),
            ("review", partial(_open_replay, game, review=True)),
            ("LAN table", partial(_open_lan_table, game)),
        )
    },
}
