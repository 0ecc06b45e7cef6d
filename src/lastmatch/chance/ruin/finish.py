"""How a game for three finishes: the chance of each order, and what follows from that."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from lastmatch.chance.ruin.stacks import ORDERS, PLAYERS, Payouts, read_payouts
from lastmatch.core.reports import Number


@dataclass(frozen=True)
class Finish:
    """The chance of each order, whether true or a model's."""

    orders: Mapping[str, Number]

    @property
    def places(self) -> list[list[Number]]:
        """For each player, the chances of first, second and third place."""
        return [
            [
                sum(self.orders[name] for name, order in ORDERS.items() if order[out] == player)
                for out in reversed(PLAYERS)
            ]
            for player in PLAYERS
        ]

    def prizes(self, payouts: Payouts) -> list[Number]:
        """Each player's expected prize money, with payouts from first place down."""
        amounts = read_payouts(payouts)
        return [sum(row[place] * amounts[place] for place in PLAYERS) for row in self.places]


@dataclass(frozen=True)
class Odds(Finish):
    """The true chances: fractions if `method` is exact, else floats good to `error`.

    The means count rounds: until somebody is out, in all, and given that a player wins or does
    not. The last two are known only in the exact case.
    """

    method: Literal["exact", "fourier", "scaled"]
    error: float
    mean_first_exit: Fraction
    mean_total: Fraction
    mean_if_wins: tuple[Fraction, ...] | None = None
    mean_if_loses: tuple[Fraction, ...] | None = None
