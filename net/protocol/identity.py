"""Ed25519 identities. A peer signs with its private key and is identified by its public key.

The private key is never transmitted, so the host cannot impersonate a guest.
"""

from typing import Final

from nacl.exceptions import BadSignatureError
from nacl.signing import SigningKey, VerifyKey

PRIVATE_KEY_SIZE: Final = 32


class Identity:
    """The key pair of one peer at one table."""

    def __init__(self, private_key: bytes) -> None:
        self._signing_key = SigningKey(private_key)
        self.public_key = bytes(self._signing_key.verify_key).hex()

    def sign_payload(self, payload: bytes) -> bytes:
        """Return this peer's signature of `payload`."""
        return self._signing_key.sign(payload).signature


def is_valid_signature(public_key: str, payload: bytes, signature: bytes) -> bool:
    """Return whether `signature` is the signature of `payload` under `public_key`."""
    try:
        VerifyKey(bytes.fromhex(public_key)).verify(payload, signature)
    except BadSignatureError, ValueError:
        return False
    return True


def build_handshake_payload(kind: str, table_id: str, listener_key: str, nonce: bytes) -> bytes:
    """Return the bytes signed in a handshake; `nonce` prevents replay on other connections."""
    return f"{kind}/{table_id}/{listener_key}/".encode() + nonce
