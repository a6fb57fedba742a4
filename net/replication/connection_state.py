"""The state machine of one connection. `TRANSITIONS` lists every state change.

A connection can close in any state, which removes it from the `ConnectionTable`.
"""

from enum import Enum, auto
from typing import Final


class ConnectionState(Enum):
    """The protocol state of a connection."""

    AWAITING_PROBE = auto()
    """The initial state of an incoming connection."""
    AWAITING_JOIN_REQUEST = auto()
    AWAITING_CODE_CHECK = auto()
    """The join code is queued for rate-limited verification."""
    AWAITING_ADMISSION = auto()
    """The guest waits for the host to fetch a log or to win an election."""
    ADMITTED = auto()
    AWAITING_PROBE_RESPONSE = auto()
    """The initial state of an outgoing connection."""
    AWAITING_JOIN_RESPONSE = auto()
    FOLLOWING = auto()


class ConnectionEvent(Enum):
    """A step of the handshake."""

    PROBE_RECEIVED = auto()
    CODE_RECEIVED = auto()
    ADMISSION_DEFERRED = auto()
    ADMISSION_GRANTED = auto()
    JOIN_REQUEST_SENT = auto()
    LOBBY_STATE_RECEIVED = auto()


TRANSITIONS: Final[dict[ConnectionState, dict[ConnectionEvent, ConnectionState]]] = {
    # Incoming connections.
    ConnectionState.AWAITING_PROBE: {
        ConnectionEvent.PROBE_RECEIVED: ConnectionState.AWAITING_JOIN_REQUEST,
    },
    ConnectionState.AWAITING_JOIN_REQUEST: {
        ConnectionEvent.CODE_RECEIVED: ConnectionState.AWAITING_CODE_CHECK,
        ConnectionEvent.ADMISSION_DEFERRED: ConnectionState.AWAITING_ADMISSION,
        ConnectionEvent.ADMISSION_GRANTED: ConnectionState.ADMITTED,
    },
    ConnectionState.AWAITING_CODE_CHECK: {
        ConnectionEvent.ADMISSION_DEFERRED: ConnectionState.AWAITING_ADMISSION,
        ConnectionEvent.ADMISSION_GRANTED: ConnectionState.ADMITTED,
    },
    ConnectionState.AWAITING_ADMISSION: {
        ConnectionEvent.ADMISSION_DEFERRED: ConnectionState.AWAITING_ADMISSION,
        ConnectionEvent.ADMISSION_GRANTED: ConnectionState.ADMITTED,
    },
    ConnectionState.ADMITTED: {},
    # Outgoing connections.
    ConnectionState.AWAITING_PROBE_RESPONSE: {
        ConnectionEvent.JOIN_REQUEST_SENT: ConnectionState.AWAITING_JOIN_RESPONSE,
    },
    ConnectionState.AWAITING_JOIN_RESPONSE: {
        ConnectionEvent.LOBBY_STATE_RECEIVED: ConnectionState.FOLLOWING,
    },
    ConnectionState.FOLLOWING: {},
}


class InvalidTransitionError(RuntimeError):
    """An event that `TRANSITIONS` does not allow, which indicates a local bug."""


def get_next_state(state: ConnectionState, event: ConnectionEvent) -> ConnectionState:
    """Return the state that follows `event` in `state`. Raises `InvalidTransitionError`."""
    if event not in TRANSITIONS[state]:
        raise InvalidTransitionError(f"event {event.name} is not allowed in state {state.name}")
    return TRANSITIONS[state][event]
