"""Passwords, hashed with Argon2id. It is slow on purpose, so it has threads of its own."""

import asyncio
import unicodedata
from concurrent.futures import ThreadPoolExecutor

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from lastmatch.core.errors import NotAllowedError
from lastmatch.core.text.messages import say

SHORTEST, LONGEST = 8, 200

# OWASP's setting: light enough for a class that signs in all at once, on a laptop.
_hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_threads = ThreadPoolExecutor(2)


async def hash_password(password: str) -> str:
    """The hash to store for a new password."""
    if not SHORTEST <= len(password) <= LONGEST:
        raise NotAllowedError(
            say("A password needs {least} to {most} characters.", least=SHORTEST, most=LONGEST)
        )
    return await asyncio.wrap_future(_threads.submit(_hasher.hash, _encode(password)))


async def is_password(password: str, stored: str | None) -> bool:
    """Whether the password has this hash."""
    if stored is None:
        return False
    try:
        return await asyncio.wrap_future(_threads.submit(_hasher.verify, stored, _encode(password)))
    except VerificationError:
        return False


def _encode(password: str) -> bytes:
    # Keyboards differ in how they encode an accent.
    return unicodedata.normalize("NFKC", password).encode("utf-8", "surrogatepass")
