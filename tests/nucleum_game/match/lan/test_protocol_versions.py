"""Tests of version mismatch detection, using the first two messages of protocol version 1."""

import socket

import msgpack
import pytest

from net import SeatRequest
from net.protocol.identity import is_valid_signature
from nucleum_game.match.lan import session_factory
from nucleum_game.match.lan.discovery import start_address_probe
from nucleum_game.match.lan.errors import LanError
from tests.support.lan import ANY_PORT, CODE
from tests.support.network_guard import LOOPBACK

VERSION_1_TABLE_INFO = {
    "protocol": 1,
    "table": "9d180aad789a9c3d",
    "game": "nucleum",
    "rules_version": 1,
    "hosting": True,
    "host": "Ada",
    "state": "lobby",
    "seats": 2,
    "open_seats": 1,
}
VERSION_1_RESPONSE = {
    "is": "greeting",
    "notice": VERSION_1_TABLE_INFO,
    "key": "a" * 64,
    "nonce": bytes(16),
    "signature": bytes(64),
}


def send_frame(connection, payload):
    body = msgpack.packb(payload)
    connection.sendall(len(body).to_bytes(4, "big") + body)


def receive_frame(connection):
    connection.settimeout(60)
    with connection.makefile("rb") as stream:
        return msgpack.unpackb(stream.read(int.from_bytes(stream.read(4), "big")))


def test_version_1_guest_can_verify_that_host_is_newer(cluster):
    host = cluster.host_table(["human", "remote"])
    with socket.create_connection((LOOPBACK, host.snapshot.addresses[0].port)) as connection:
        send_frame(connection, {"is": "knock", "nonce": b"nonce"})
        response = receive_frame(connection)
    table_info, public_key = response["notice"], response["key"]
    assert (response["is"], response.keys()) == ("greeting", VERSION_1_RESPONSE.keys())
    assert table_info.keys() >= VERSION_1_TABLE_INFO.keys()
    assert table_info["protocol"] > 1
    signed_payload = f"greeting/{host.table_id}/{public_key}/nonce".encode()
    assert is_valid_signature(public_key, signed_payload, response["signature"])


def test_guest_reports_that_version_1_host_must_update():
    with socket.create_server((LOOPBACK, 0)) as listener:
        listener.settimeout(60)
        probe = start_address_probe(f"{LOOPBACK}:{listener.getsockname()[1]}", LOOPBACK)
        with listener.accept()[0] as connection:
            request = receive_frame(connection)
            send_frame(connection, VERSION_1_RESPONSE)
            probe_result = probe.future.result()
    assert (request["is"], set(request)) == ("knock", {"is", "nonce"})
    with pytest.raises(LanError, match="Ada has an older release, and must update"):
        session_factory.join_table(probe_result, CODE, SeatRequest("Ben"), ANY_PORT)
