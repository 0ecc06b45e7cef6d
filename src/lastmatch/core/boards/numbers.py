"""Loose numbers, any of which can be erased."""

from dataclasses import dataclass

from lastmatch.core.verdict import Json


@dataclass(frozen=True)
class NumberTile:
    """`count` numbers that leave one remainder. Tapping the tile erases `number`, its id."""

    number: int
    remainder: int
    count: int = 1


@dataclass(frozen=True)
class NumbersBoard:
    """One tile a number; or, when they are too many, one tile for each remainder (`grouped`)."""

    text: str
    tiles: tuple[NumberTile, ...]
    grouped: bool
    divisor: int
    side: str

    def to_json(self) -> Json:
        return {
            "kind": "numbers",
            "text": self.text,
            "tiles": [{name: str(n) for name, n in vars(tile).items()} for tile in self.tiles],
            "grouped": self.grouped,
            "divisor": str(self.divisor),
            "side": self.side,
        }

    def lines(self) -> list[str]:
        return [self.text]
