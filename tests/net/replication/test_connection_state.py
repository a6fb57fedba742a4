import re
from itertools import product
from pathlib import Path

import pytest

import net
from net.replication.connection_state import (
    TRANSITIONS,
    ConnectionEvent,
    ConnectionState,
    InvalidTransitionError,
    get_next_state,
)


def find_reachable_states(state):
    states = {state}
    for _ in ConnectionState:
        states |= {target for source in states for target in TRANSITIONS[source].values()}
    return states


def test_incoming_and_outgoing_handshakes_partition_states():
    incoming = find_reachable_states(ConnectionState.AWAITING_PROBE)
    outgoing = find_reachable_states(ConnectionState.AWAITING_PROBE_RESPONSE)
    assert (incoming | outgoing, incoming & outgoing) == (set(ConnectionState), set())
    assert all(ConnectionState.ADMITTED in find_reachable_states(state) for state in incoming)
    assert all(ConnectionState.FOLLOWING in find_reachable_states(state) for state in outgoing)


@pytest.mark.parametrize(
    ("state", "event"),
    [
        (ConnectionState.AWAITING_PROBE, ConnectionEvent.ADMISSION_GRANTED),
        (ConnectionState.AWAITING_PROBE_RESPONSE, ConnectionEvent.LOBBY_STATE_RECEIVED),
        *product((ConnectionState.ADMITTED, ConnectionState.FOLLOWING), ConnectionEvent),
    ],
)
def test_handshake_cannot_be_skipped_or_repeated(state, event):
    with pytest.raises(InvalidTransitionError, match=f"{event.name} .* {state.name}"):
        get_next_state(state, event)


def list_assigning_modules(target_pattern):
    """Return the module name for each statement in `net` that assigns to `target_pattern`."""
    pattern = re.compile(rf"^ *([\w.]+, )*[\w.]*{target_pattern}(, [\w.]+)* [|+]?= ", re.MULTILINE)
    paths = Path(net.__file__).parent.rglob("*.py")
    return [path.stem for path in paths for _ in pattern.finditer(path.read_text("utf-8"))]


def test_connection_state_is_assigned_once():
    assert list_assigning_modules(r"\.state") == ["connections"]


def test_peer_state_fields_are_assigned_only_by_its_methods():
    assert list_assigning_modules(r"peer_state\.\w+") == []
