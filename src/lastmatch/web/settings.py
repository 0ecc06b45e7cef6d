"""What `lastmatch serve` can be told."""

from __future__ import annotations

from dataclasses import dataclass, field

from lastmatch.arena.matches.clocks import Now, wall_clock


@dataclass(frozen=True)
class Settings:
    """`database` is a URL or a path; without one it is SQLite in the user's data folder."""

    database: str | None = field(default=None, repr=False)
    workers: int = 1
    trusted_proxies: tuple[str, ...] = ()
    rate_scale: float = 1
    log_level: str = "info"
    now: Now = wall_clock
