"""Join code verification, rate-limited after a failed attempt."""

from hmac import compare_digest

from net.protocol import limits
from net.protocol.sanitize import normalize_join_code


class JoinCodeLimiter:
    """A per-address and global rate limit on join code attempts.

    Correct and incorrect codes are delayed equally, so timing leaks no information.
    """

    def __init__(self) -> None:
        self._blocked_until = 0.0
        self._blocked_until_by_host: dict[str, float] = {}

    def is_attempt_allowed(self, host: str, now: float) -> bool:
        """Return whether the rate limit allows an attempt from `host` at time `now`."""
        return now >= max(self._blocked_until, self._blocked_until_by_host.get(host, 0.0))

    def verify_code(self, host: str, submitted_code: str, expected_code: str, now: float) -> bool:
        """Return whether normalized `submitted_code` equals `expected_code`.

        On a mismatch, start the `host` and global cooldowns at `now`.
        """
        if compare_digest(normalize_join_code(submitted_code).encode(), expected_code.encode()):
            return True
        self._blocked_until_by_host = {
            other_host: blocked_until
            for other_host, blocked_until in self._blocked_until_by_host.items()
            if blocked_until > now
        }
        self._blocked_until_by_host[host] = now + limits.CODE_COOLDOWN_PER_ADDRESS
        self._blocked_until = now + limits.CODE_COOLDOWN_GLOBAL
        return False
