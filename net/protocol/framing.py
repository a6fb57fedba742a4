"""Message framing: a four-byte big-endian length prefix, then a msgpack body.

Layers above this module handle only validated messages.
"""

from typing import Final

import msgspec

from net.protocol.bounded_msgpack import decode_msgpack
from net.protocol.messages import Message

_HEADER_SIZE: Final = 4


class InvalidFrameError(ValueError):
    """A frame that does not decode to a message, or that exceeds a limit."""


def encode_frame(message: Message) -> bytes:
    """Return the complete frame for `message`, to be written in a single call."""
    body = msgspec.msgpack.encode(message)
    return len(body).to_bytes(_HEADER_SIZE, "big") + body


def decode_message(body: bytes) -> Message:
    """Decode a frame's `body`. Raises `InvalidFrameError` if it is not a valid message."""
    try:
        message: Message = msgspec.convert(decode_msgpack(body), Message, builtin_types=(bytes,))
    except (ValueError, TypeError, OverflowError, msgspec.ValidationError) as error:
        raise InvalidFrameError(ascii(str(error)[:200])) from error
    return message


class FrameDecoder:
    """An incremental decoder that splits a byte stream into messages."""

    def __init__(self) -> None:
        self._buffer = bytearray()

    def feed_data(self, data: bytes) -> None:
        """Append received `data` to the buffer."""
        self._buffer += data

    def read_message(self, max_size: int) -> Message | None:
        """Return the next buffered message, or None if its frame is incomplete.

        Raises `InvalidFrameError` if the body is invalid, or as soon as the header declares more
        than `max_size` bytes.
        """
        if len(self._buffer) < _HEADER_SIZE:
            return None
        body_size = int.from_bytes(self._buffer[:_HEADER_SIZE], "big")
        if body_size > max_size:
            raise InvalidFrameError(f"frame size {body_size} exceeds the limit of {max_size} bytes")
        if len(self._buffer) < _HEADER_SIZE + body_size:
            return None
        body = bytes(self._buffer[_HEADER_SIZE : _HEADER_SIZE + body_size])
        del self._buffer[: _HEADER_SIZE + body_size]
        return decode_message(body)
