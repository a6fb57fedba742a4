import asyncio
import socket
from contextlib import closing, suppress
from dataclasses import replace

import pytest
from msgspec import structs
from zeroconf import Zeroconf

from net.protocol import limits
from net.protocol.framing import encode_frame
from net.protocol.messages import Address, ChatRequest, Heartbeat, PlayerRequest, SeatRequest
from net.replication.peer import Peer
from net.transport import discovery, sockets
from nucleum_game.match.lan import errors, session_factory
from nucleum_game.match.lan.discovery import TableBrowser, start_address_probe
from nucleum_game.match.lan.errors import LanError
from nucleum_game.match.lan.session_factory import ListenAddress
from tests.support.lan import CODE, play_first_legal_moves, probe_session, wait_until
from tests.support.network_guard import LOOPBACK, NonLoopbackAccess


def find_listed_table(browser, session):
    return next(
        (
            probe_result
            for probe_result in browser.tables
            if probe_result.table_info.table == session.table_id
        ),
        None,
    )


def test_network_guard_blocks_non_loopback_access():
    with pytest.raises(NonLoopbackAccess):
        Zeroconf()
    with pytest.raises(NonLoopbackAccess), socket.socket() as sock:
        sock.bind(("", 0))


@pytest.mark.parametrize(
    ("name", "expected_name"), [("Dr. Who's table v1.2", "Dr. Who's table"), ("𝔸" * 40, "𝔸" * 16)]
)
def test_table_is_discovered_joined_and_delisted(cluster, name, expected_name):
    host = cluster.host_table(["human", "remote"], name)
    browser = cluster.register_resource(TableBrowser(LOOPBACK))
    probe_result = wait_until(lambda: find_listed_table(browser, host))
    assert (probe_result.table_info.host, errors.format_table_status(probe_result.table_info)) == (
        expected_name,
        "1 seat open",
    )
    cluster.select_peer("Ben")
    cluster.register_resource(
        session_factory.join_table(
            probe_result, CODE, SeatRequest("Ben", (PlayerRequest("Ben"),)), ListenAddress()
        )
    )
    wait_until(lambda: find_listed_table(browser, host).table_info.open_seats == 0)
    host.close()
    wait_until(lambda: not find_listed_table(browser, host))


def test_unresponsive_advertised_table_is_delisted(cluster, monkeypatch):
    monkeypatch.setattr(discovery, "_POLL_INTERVAL", 0.1)
    host = cluster.host_table(["human", "remote"])
    browser = cluster.register_resource(TableBrowser(LOOPBACK))
    wait_until(lambda: find_listed_table(browser, host))
    monkeypatch.setattr(Peer, "on_connection_accepted", lambda peer, remote_address: None)
    wait_until(lambda: not find_listed_table(browser, host))


def test_unresponsive_address_does_not_delay_probe(cluster, monkeypatch):
    host = cluster.host_table(["human", "remote"])
    responsive, unresponsive = (
        host.snapshot.addresses[0],
        [Address("10.8.0.1", 1), Address("172.17.0.1", 1)],
    )
    original_probe = sockets.probe_address

    async def probe_address_or_block(address, interface):
        return await (
            asyncio.Event().wait()
            if address in unresponsive
            else original_probe(address, interface)
        )

    monkeypatch.setattr(sockets, "probe_address", probe_address_or_block)
    probe_result = asyncio.run(
        sockets.probe_addresses([*unresponsive, responsive], LOOPBACK, 3600, host.table_id)
    )
    assert probe_result.address == responsive


@pytest.mark.parametrize(
    ("interface", "typed_text"), [(LOOPBACK, " LocalHost : {} "), ("::1", "[::1]:{}")]
)
def test_typed_address_works_without_discovery(cluster, monkeypatch, interface, typed_text):
    def raise_no_multicast(*_arguments, **_kwargs):
        raise OSError("no multicast here")

    try:
        sockets.create_listener(interface, 0).close()
    except OSError:
        pytest.skip("this machine has no IPv6")
    monkeypatch.setattr(discovery, "AsyncZeroconf", raise_no_multicast)
    monkeypatch.setenv("NUCLEUM_INTERFACE", interface)
    host = cluster.host_table(["human", "remote"])
    probe_result = start_address_probe(
        typed_text.format(host.snapshot.addresses[0].port), interface
    ).future.result()
    guest = cluster.register_resource(
        session_factory.join_table(probe_result, CODE, SeatRequest("Ben"), ListenAddress())
    )
    wait_until(lambda: guest.snapshot.role == "guest")


@pytest.mark.parametrize(
    "payload",
    [
        b"GET / HTTP/1.1\r\n\r\n",
        b"\xff" * 4,
        b"\0\0\0\1\xc1",
        b"\0" * 4,
        encode_frame(Heartbeat()) * 500,
    ],
    ids=["http", "huge", "no msgpack", "empty", "out of turn"],
)
def test_malformed_input_closes_connection_without_stopping_game(cluster, payload):
    matches = cluster.start_game("Ben")
    for match in matches:
        peer_address = match.snapshot.addresses[0]
        with socket.create_connection((peer_address.host, peer_address.port), timeout=60) as sock:
            sock.sendall(payload)
            with suppress(ConnectionError):
                assert sock.recv(100) == b""
    play_first_legal_moves(matches, 2)


def test_non_reading_guest_is_dropped_without_blocking_host(cluster, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SEND_BUFFER_SIZE", 2**17)
    monkeypatch.setattr(limits, "IDLE_TIMEOUT", 3600)
    (ada,) = cluster.start_game(bots=["random"])
    slow_guest = cluster.join_table(ada.session, "Slow", player_count=0)
    slow_guest._runner._submit_action(
        lambda _: [
            connection._transport.pause_reading()
            for connection in slow_guest._runner.connections.values()
        ]
    )

    def is_dropped():
        for _ in range(100):
            ada.session.commands.send_chat(ChatRequest("x" * 200))
        return not ada.session.snapshot.lobby_state.is_connected(slow_guest.snapshot.public_key)

    wait_until(is_dropped)
    play_first_legal_moves([ada], 1)


@pytest.mark.parametrize(
    ("changed_fields", "expected_message"),
    [
        ({"protocol": limits.PROTOCOL_VERSION + 1}, "Update the game on this laptop"),
        ({"rules_version": 999}, "Update the game on this laptop"),
        ({"game": "unheard_of"}, "Update the game on this laptop"),
        ({"protocol": limits.PROTOCOL_VERSION - 1}, "Ada has an older release"),
        ({"rules_version": 0}, "Ada has an older release"),
    ],
)
def test_version_mismatch_error_names_outdated_peer(cluster, changed_fields, expected_message):
    probe_result = probe_session(cluster.host_table(["human", "remote"]))
    probe_result = replace(
        probe_result, table_info=structs.replace(probe_result.table_info, **changed_fields)
    )
    with pytest.raises(LanError, match=expected_message):
        session_factory.join_table(probe_result, CODE, SeatRequest("Ben"), ListenAddress())


def test_requested_port_in_use_raises_error():
    with closing(sockets.create_listener(LOOPBACK, 0)) as occupied_socket:
        port = occupied_socket.getsockname()[1]
        with pytest.raises(LanError, match=f"port {port}"):
            ListenAddress(port=port).open_listener(0)
        with closing(ListenAddress().open_listener(port)) as fallback_socket:
            assert fallback_socket.getsockname()[1] != port
