"""How often things may be done.

Each process counts for itself. Among several, it settles with the database whenever one key has
run up a twentieth of its burst there, so ordinary use writes nothing.
"""

from __future__ import annotations

import hashlib
import math
from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv6Address

from starlette.requests import HTTPConnection

from lastmatch.arena.errors import RefusalError, StorageError
from lastmatch.arena.matches.clocks import Now
from lastmatch.arena.service import Arena
from lastmatch.arena.serving import shared_rates
from lastmatch.core.text.messages import say

#: Of a burst, what a process may allow before it settles. Of a rate, what all leave uncounted.
ON_TRUST, UNCOUNTED = 0.05, 0.1
MOST_REMEMBERED = 100_000


@dataclass(frozen=True)
class Rate:
    """So many at once, and then so many a second."""

    burst: float
    per_second: float

    def times(self, scale: float) -> Rate:
        return Rate(self.burst * scale, self.per_second * scale)


# For one address. A class of 40 makes at most 80 requests a second.
REQUESTS = Rate(6000, 600)
NEW_PLAYERS = Rate(400, 1)
PASSWORDS = Rate(400, 2)
# Only wrong codes count, so this is five slips for each pupil of a class.
CLASS_CODES = Rate(200, 0.5)
OPEN_SOCKETS = 1000
# For one player, one name at one address, and one socket.
PLAYER_REQUESTS = Rate(300, 30)
NEW_MATCHES = Rate(100, 0.2)
GUESSES = Rate(10, 0.1)
MESSAGES = Rate(100, 10)
MOST_MESSAGE_BYTES = 16_384


class TooFastError(RefusalError):
    """A limit on rate has been met."""

    def __init__(self, seconds: int) -> None:
        super().__init__(say("Too many requests. Try again in {seconds} s.", seconds=seconds))
        self.seconds = seconds


class Bucket:
    """A token bucket."""

    __slots__ = ("at", "held", "rate")

    def __init__(self, rate: Rate, now: int) -> None:
        self.rate, self.held, self.at = rate, rate.burst, now

    def take(self, now: int) -> bool:
        """Take one, if there is one."""
        gained = max(0, now - self.at) * self.rate.per_second / 1000
        self.held, self.at = min(self.rate.burst, self.held + gained), now
        if self.held < 1:
            return False
        self.held -= 1
        return True

    def refusal(self) -> TooFastError:
        return TooFastError(max(1, math.ceil((1 - self.held) / self.rate.per_second)))


class _Account(Bucket):
    """A bucket from which `owed` have been taken `since` a moment, unknown to other processes."""

    __slots__ = ("owed", "since")

    def __init__(self, rate: Rate, now: int) -> None:
        super().__init__(rate, now)
        self.owed, self.since = 0, now

    def owe_one(self, processes: int) -> bool:
        """Whether it is now time to settle."""
        forgiven = (self.at - self.since) / 1000 * self.rate.per_second * UNCOUNTED / processes
        if 0 <= self.owed <= forgiven:
            self.owed, self.since, forgiven = 0, self.at, 0
        self.owed += 1
        return self.owed - max(0, forgiven) >= self.rate.burst * ON_TRUST


class Limiter:
    """A bucket for each key. The least recently used is forgotten first."""

    def __init__(self, name: str, rate: Rate, now: Now) -> None:
        self._name, self._rate, self._now = name, rate, now
        self._accounts: OrderedDict[int, _Account] = OrderedDict()
        self.arena: Arena | None = None

    async def spend(self, key: str | None) -> None:
        """Count one more, or raise TooFastError."""
        now, short = self._now(), hash(key)
        account = self._accounts.get(short) or _Account(self._rate, now)
        if not account.take(now):
            raise account.refusal()
        self._accounts[short] = account
        self._accounts.move_to_end(short)
        if len(self._accounts) > MOST_REMEMBERED:
            self._accounts.popitem(last=False)
        if self.arena and self.arena.others and account.owe_one(1 + self.arena.others):
            # With no database, each process still keeps its own count.
            with suppress(StorageError):
                await self._settle(self.arena, key, account)

    def refund(self, key: str) -> None:
        """Take back one that was counted."""
        if account := self._accounts.get(hash(key)):
            account.held += 1
            account.owed -= 1

    async def _settle(self, arena: Arena, key: str | None, account: _Account) -> None:
        digest = hashlib.sha256(f"{self._name} {key}".encode("utf-8", "replace")).hexdigest()
        owed = account.owed - 1, account.since
        account.owed, account.since = 0, account.at
        rate = self._rate.burst, self._rate.per_second
        granted, left = await arena.write(shared_rates.settle, digest[:32], *rate, *owed)
        account.held = min(account.held + (not granted), left - account.owed)
        if not granted:
            raise account.refusal()


class Limits:
    """All of a server's limiters. `scale` multiplies those that count by address."""

    def __init__(self, scale: float, now: Now) -> None:
        self.requests = Limiter("requests", REQUESTS.times(scale), now)
        self.new_players = Limiter("new players", NEW_PLAYERS.times(scale), now)
        self.passwords = Limiter("passwords", PASSWORDS.times(scale), now)
        self.class_codes = Limiter("class codes", CLASS_CODES.times(scale), now)
        self.open_sockets = int(OPEN_SOCKETS * scale)
        self.player_requests = Limiter("player's requests", PLAYER_REQUESTS, now)
        self.new_matches = Limiter("new matches", NEW_MATCHES, now)
        self.guesses = Limiter("guesses", GUESSES, now)

    def share_through(self, arena: Arena) -> None:
        """Count together with the other servers on this arena's database."""
        for limiter in vars(self).values():
            if isinstance(limiter, Limiter):
                limiter.arena = arena


def limits_of(connection: HTTPConnection) -> Limits:
    """The limits of the server that has this request."""
    limits: Limits = connection.app.state.limits
    return limits


def address_of(connection: HTTPConnection) -> str:
    """Whom to count a request against. One IPv6 household has a whole /64."""
    host = connection.client.host if connection.client else ""
    if ":" not in host:
        return host
    try:
        address = IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or address.packed[:8].hex())
