import re
import unicodedata
from contextlib import suppress
from types import SimpleNamespace

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from net.protocol import limits
from net.protocol.framing import FrameDecoder, InvalidFrameError, decode_message, encode_frame
from net.protocol.messages import ChatRequest, Heartbeat
from net.transport import addresses
from net.transport.addresses import InvalidAddressError, parse_address
from tests.support.message_strategies import MESSAGE_STRATEGIES, messages, plain_data

fast_settings = settings(max_examples=100, deadline=None, derandomize=True, database=None)


@pytest.mark.parametrize("message_type", MESSAGE_STRATEGIES, ids=lambda kind: kind.__name__)
@settings(fast_settings, max_examples=12)
@given(st.data())
def test_message_round_trip_preserves_values_and_types(message_type, data):
    message = data.draw(MESSAGE_STRATEGIES[message_type])
    decoded = decode_message(encode_frame(message)[4:])
    assert (decoded, repr(decoded)) == (message, repr(message))


@settings(fast_settings, max_examples=30)
@given(st.lists(messages, max_size=3), st.integers(1, 40))
def test_decoder_accepts_any_chunk_size(sent_messages, chunk_size):
    stream = b"".join(map(encode_frame, sent_messages))
    decoder, decoded_messages = FrameDecoder(), []
    for start in range(0, len(stream), chunk_size):
        decoder.feed_data(stream[start : start + chunk_size])
        decoded_messages += iter(lambda: decoder.read_message(limits.MAX_SMALL_FRAME_SIZE), None)
    assert decoded_messages == sent_messages


@fast_settings
@given(st.binary(max_size=60) | plain_data.map(msgpack.packb))
def test_decode_raises_invalid_frame_error_for_arbitrary_bytes(body):
    with pytest.raises(InvalidFrameError):
        decode_message(body)


@fast_settings
@given(messages, st.integers(0, 999), st.binary(max_size=3))
def test_corrupted_message_is_rejected_or_valid(message, offset, replacement):
    body = encode_frame(message)[4:]
    offset %= len(body)
    with suppress(InvalidFrameError):
        decoded = decode_message(body[:offset] + replacement + body[offset + 1 :])
        assert decode_message(encode_frame(decoded)[4:]) is not None


def test_decoder_rejects_oversized_frame_from_header():
    decoder = FrameDecoder()
    decoder.feed_data(
        encode_frame(Heartbeat()) + (limits.MAX_SMALL_FRAME_SIZE + 1).to_bytes(4, "big")
    )
    assert decoder.read_message(limits.MAX_SMALL_FRAME_SIZE) == Heartbeat()
    with pytest.raises(InvalidFrameError, match="limit"):
        decoder.read_message(limits.MAX_SMALL_FRAME_SIZE)


def create_nested_payload(depth):
    return b"\x82\xa2is\xa9heartbeat\xa1x" + b"\x91" * depth + b"\x01"


@pytest.mark.parametrize("depth", [limits.MAX_NESTING_DEPTH, 1000, 10_000])
def test_decode_rejects_excessive_nesting(depth):
    assert decode_message(create_nested_payload(limits.MAX_NESTING_DEPTH - 1)) == Heartbeat()
    with pytest.raises(InvalidFrameError, match="nesting depth"):
        decode_message(create_nested_payload(depth))


PROPOSAL = {"is": "proposal", "action_count": 0, "digest": ""}


@pytest.mark.parametrize(
    ("valid_payload", "invalid_fields", "expected_error"),
    [
        (
            {"is": "chat_request", "text": "x" * limits.MAX_CHAT_LENGTH},
            {"text": "x" * (limits.MAX_CHAT_LENGTH + 1)},
            "length <= 200 - at `$.text`",
        ),
        (
            {"is": "chat_request", "position": [0, 10_000]},
            {"position": [0, 10_001]},
            "<= 10000 - at `$.position[1]`",
        ),
        (
            {"is": "seat_request", "name": "x" * limits.MAX_NAME_LENGTH},
            {"name": "x" * (limits.MAX_NAME_LENGTH + 1)},
            "length <= 16 - at `$.name`",
        ),
        (PROPOSAL, {"action_count": True}, "got `bool` - at `$.action_count`"),
        (
            PROPOSAL | {"moves": [{}] * limits.MAX_MOVES_PER_PROPOSAL},
            {"moves": [{}] * (limits.MAX_MOVES_PER_PROPOSAL + 1)},
            "length <= 64 - at `$.moves`",
        ),
        (PROPOSAL, {"moves": [{"a": msgpack.ExtType(1, b"")}]}, "extension type ExtType"),
        (PROPOSAL, {"moves": [{1: 2}]}, "int is not allowed for map key"),
        (PROPOSAL, {"is": "\x1b[2J"}, "at `$.is`"),
    ],
)
def test_decode_rejects_invalid_field_with_printable_error(
    valid_payload, invalid_fields, expected_error
):
    decode_message(msgpack.packb(valid_payload))
    with pytest.raises(InvalidFrameError, match=re.escape(expected_error)) as exception_info:
        decode_message(msgpack.packb(valid_payload | invalid_fields))
    assert str(exception_info.value).isprintable()


@fast_settings
@given(st.text(max_size=limits.MAX_NAME_LENGTH))
def test_decode_strips_control_characters_from_names_and_chat(text):
    chat_message = decode_message(
        msgpack.packb(
            {
                "is": "chat_message",
                "name": text,
                "colour": "",
                "content": {"is": "chat_request", "text": text},
            }
        )
    )
    categories = set(map(unicodedata.category, chat_message.name + chat_message.content.text))
    assert not categories & {"Cc", "Cf", "Cs", "Zl", "Zp"}


def test_round_trip_preserves_non_ascii_letters():
    assert decode_message(encode_frame(ChatRequest("Błażej Żółć"))[4:]).text == "Błażej Żółć"


@pytest.mark.parametrize(
    ("address_text", "host", "port"),
    [
        ("192.168.1.7", "192.168.1.7", limits.DEFAULT_PORT),
        ("  192.168. 1.7 : 500\n", "192.168.1.7", 500),
        ("Adas-Laptop.local", "adas-laptop.local", limits.DEFAULT_PORT),
        ("ada:9", "ada", 9),
        ("http://ada:9/", "ada", 9),
        ("FD00::7", "fd00::7", limits.DEFAULT_PORT),
        ("[fd00::7]", "fd00::7", limits.DEFAULT_PORT),
        (" [ ::1 ]:65535", "::1", 65535),
        ("fe80::1%eth0", "fe80::1%eth0", limits.DEFAULT_PORT),
    ],
)
def test_parse_address_normalizes_user_input(address_text, host, port):
    assert parse_address(address_text) == (host, port)


@pytest.mark.parametrize(
    "address_text",
    ["", ":80", "ada:0", "ada:65536", "ada:x", "1.2.3", "300.1.1.1", "[::1", "a" * 999],
)
def test_parse_address_rejects_invalid_input(address_text):
    with pytest.raises(InvalidAddressError):
        parse_address(address_text)


@fast_settings
@given(st.text(max_size=30) | st.text("[]:.19a% ", max_size=12))
def test_parse_address_returns_valid_port_or_raises(address_text):
    with suppress(InvalidAddressError):
        assert 0 < parse_address(address_text)[1] < 2**16


def test_lan_address_sorts_before_container_and_vpn_addresses(monkeypatch):
    adapter_ips = ["127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), ("fd00::5", 0, 0), "192.168.0.9"]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in adapter_ips])
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: [adapter])
    assert addresses.list_local_addresses(None) == ["192.168.0.9", "172.17.0.1", "fd00::5"]
