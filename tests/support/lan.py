"""Fixtures for real sessions on loopback. Tests wait for conditions, never for fixed delays."""

import time

import pytest

from net.protocol import limits
from net.protocol.messages import PlayerRequest, SeatingEntry, SeatRequest
from nucleum_game.match.lan import session_factory
from nucleum_game.match.lan.discovery import start_address_probe
from nucleum_game.match.lan.match import LanMatch
from nucleum_game.match.lan.session_factory import ListenAddress
from nucleum_game.seats import COLOURS, Seat
from tests.support.driver import Driver

CODE = "KRAFT"
ANY_PORT = ListenAddress(port=0)


def wait_until(predicate, *updatables):
    """Update `updatables` (matches and drivers) until `predicate()` is truthy, and return its
    value.

    Raises `AssertionError` after 60 seconds.
    """
    deadline = time.monotonic() + 60
    while True:
        for updatable in updatables:
            if isinstance(updatable, Driver):
                updatable.advance_time(0.05)
            else:
                updatable.update(bots_may_move=True)
        if result := predicate():
            return result
        assert time.monotonic() < deadline, f"{predicate} is still false after 60 s"
        time.sleep(0.002)


def get_address(session):
    return str(session.snapshot.addresses[0])


def probe_session(session):
    return start_address_probe(get_address(session), "127.0.0.1").future.result()


def get_confirmed_digest(snapshot, default):
    """Return the digest in the last move or undo entry of `snapshot`, or `default` if none."""
    actions = (entry for entry in snapshot.entries[::-1] if not isinstance(entry, SeatingEntry))
    return next((entry.digest for entry in actions), default)


def are_peers_synchronized(*matches):
    """Return whether all `matches` are live, have the same moves and action count, and have no
    unconfirmed moves.
    """
    snapshots = [match.snapshot for match in matches]
    move_lists = [[step.move for step in match.history] for match in matches]
    return all(moves == move_lists[0] for moves in move_lists) and all(
        snapshot.is_live
        and snapshot.action_count == snapshots[0].action_count
        and not match._pending_batches
        and match.state.digest() == get_confirmed_digest(snapshot, match.state.digest())
        for match, snapshot in zip(matches, snapshots, strict=True)
    )


def play_first_legal_moves(matches, move_count):
    """Play the first legal move `move_count` times on the deciding peer, waiting after each until
    `matches` are synchronized.
    """
    for _ in range(move_count):
        deciding_match = wait_until(
            lambda: next((match for match in matches if match.is_local_turn), None), *matches
        )
        deciding_match.play_moves(deciding_match.state.legal_moves()[:1])
        wait_until(lambda: are_peers_synchronized(*matches), *matches)


def wait_for_text(text, driver, *updatables):
    wait_until(lambda: driver.has_text(text), driver, *updatables)


def click_hotspot_when_enabled(driver, *key):
    wait_until(lambda: key in driver.get_clickable_keys(), driver)
    driver.click(key)


def open_table_window(cluster, match, peer_name="window"):
    driver = cluster.open_window(peer_name)
    driver.app.navigator.show_lan_match(match)
    driver.advance_time(0)
    return driver


class PeerCluster:
    """Peers on loopback, each with its own data directory for saves and credentials."""

    def __init__(self, directory, monkeypatch):
        self._directory, self._monkeypatch = directory, monkeypatch
        self.resources = []

    def select_peer(self, peer_name):
        self._monkeypatch.setenv("NUCLEUM_HOME", str(self._directory / peer_name))

    def register_resource(self, resource):
        self.resources.append(resource)
        return resource

    def host_table(self, kinds, name="Ada", game="nucleum", options=None, components=None):
        self.select_peer("Ada")
        seats = [
            Seat(name * (index == 0), COLOURS[index], kind) for index, kind in enumerate(kinds)
        ]
        session = session_factory.host_new_game(
            game, seats, options or {}, name, CODE, ANY_PORT, components
        )
        return self.register_resource(session)

    def join_table(self, host, name, peer_name=None, code=CODE, player_count=1):
        self.select_peer(peer_name or name)
        seat_request = SeatRequest(name, (PlayerRequest(name),) * player_count)
        session = self.register_resource(
            session_factory.join_table(probe_session(host), code, seat_request, ListenAddress())
        )
        wait_until(lambda: session.snapshot.role == "guest" or session.snapshot.close_reason)
        return session

    def create_match(self, session):
        wait_until(lambda: session.snapshot.is_live)
        return self.register_resource(LanMatch(session))

    def start_game(self, *guests, bots=()):
        host = self.host_table(["human", *["remote"] * len(guests), *bots])
        sessions = [host, *(self.join_table(host, name) for name in guests)]
        session_factory.start_game(host)
        return [self.create_match(session) for session in sessions]

    def open_window(self, peer_name, size=(1280, 650)):
        self.select_peer(peer_name)
        driver = Driver(size)
        self.register_resource(driver.app)
        driver.app.settings.apply_changes(warn_before_draw=False, reduced_motion=True)
        driver.app.navigator.show_title()
        return driver


@pytest.fixture
def cluster(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "HOST_FAILURE_TIMEOUT", 0.2)
    monkeypatch.setattr(limits, "RECONNECT_INTERVAL", 0.1)
    monkeypatch.setattr(limits, "RECONNECT_WINDOW", 0.3)
    peer_cluster = PeerCluster(tmp_path, monkeypatch)
    yield peer_cluster
    for resource in reversed(peer_cluster.resources):
        resource.close()
