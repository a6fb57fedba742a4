"""Protocol limits, rate limits and timeouts. Times are in seconds and sizes in bytes."""

from typing import Final

PROTOCOL_VERSION: Final = 2
DEFAULT_PORT: Final = 47_235

MAX_SMALL_FRAME_SIZE: Final = 16 * 2**10
MAX_LARGE_FRAME_SIZE: Final = 4 * 2**20
"""Accepted only from an authenticated peer from which a full log was requested."""
MAX_SEND_BUFFER_SIZE: Final = MAX_LARGE_FRAME_SIZE + 2**20
"""Unsent bytes above which the connection to a stalled peer is aborted."""
MAX_NESTING_DEPTH: Final = 24
MAX_CONTAINER_ITEMS: Final = 50_000
"""Maximum length of one list or map, and therefore of a game's move log."""
MAX_DECODED_VALUES: Final = 1_000_000
"""Maximum number of values in one frame or save."""

MAX_SEATS: Final = 8
MAX_SPECTATORS: Final = 48
MAX_HANDSHAKES: Final = 64
MAX_HANDSHAKES_PER_ADDRESS: Final = 16
MAX_ADDRESSES: Final = 8
MAX_TABLES: Final = 64
MAX_GAMES: Final = 16
MAX_NAME_LENGTH: Final = 16
MAX_CHAT_LENGTH: Final = 200
MAX_CHAT_HISTORY: Final = 100
MAX_CODE_LENGTH: Final = 32
MAX_MOVES_PER_PROPOSAL: Final = 64
MAX_ENTRIES_FOR_UNDO: Final = 20_000
"""Log length at which undo is rejected, so that a full log always fits in one frame."""
MAX_EPOCH_JUMP: Final = 10_000
"""Elections by which a peer may claim to be ahead, so that none can exhaust the epochs."""

# Each rate limit is (events per second, burst size).
MESSAGE_RATE_LIMIT: Final = (20, 100)
CHAT_RATE_LIMIT: Final = (1, 8)
CONNECTION_RATE_LIMIT: Final = (40, 120)

SPECTATOR_SEND_DELAY: Final = 0.02
"""Idle time before spectators get a move, so that players render and save it first."""
MAX_SPECTATOR_DELAY: Final = 0.3
"""Upper bound on the spectators' delay when moves arrive continuously."""
HEARTBEAT_INTERVAL: Final = 1.0
IDLE_TIMEOUT: Final = 6.0
HANDSHAKE_TIMEOUT: Final = 5.0
CONNECT_TIMEOUT: Final = 1.5
RECONNECT_INTERVAL: Final = 0.5
REACHABILITY_CHECK_INTERVAL: Final = 3.0
"""Interval between attempts to reach another guest in the lobby."""
HOST_FAILURE_TIMEOUT: Final = 2.0
"""Time for which a quorum must report no host. It exceeds one `CONNECT_TIMEOUT`."""
ELECTION_TIMEOUT: Final = 2.0
RECONNECT_WINDOW: Final = 1.5
"""Time for which "Continue here" waits for the remaining peers to reconnect."""
LOBBY_SEARCH_TIMEOUT: Final = 20.0
"""Timeout for finding a lost lobby. The search for a game in progress has no timeout."""
CODE_COOLDOWN_PER_ADDRESS: Final = 1.0
CODE_COOLDOWN_GLOBAL: Final = 0.2
