"""Positions worth trying, which a game may offer beside its usual start."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from lastmatch.core.text.messages import Message


@dataclass(frozen=True)
class Preset:
    """A named position. `game` is None for the game that offers it.

    Where the usual start is a blank board, a `pictured` preset stands for the game in the gallery.
    """

    title: Message
    position: str
    game: str | None = None
    pictured: bool = False


@runtime_checkable
class HasPresets(Protocol):
    """A game whose presets the gallery shows."""

    def presets(self) -> tuple[Preset, ...]:
        """A few positions, the most inviting first."""
