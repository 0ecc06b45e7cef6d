"""The answer to a question with no winning move: facts for programs, and steps for people."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from lastmatch.core.errors import NotAllowedError
from lastmatch.core.steps import Step, step_json
from lastmatch.core.text.languages import ENGLISH
from lastmatch.core.text.messages import Message, say
from lastmatch.core.verdict import Json

LONGEST_FRACTION_SHOWN = 15

Number = Fraction | float


@dataclass(frozen=True)
class Findings:
    """Facts that are ready for JSON but for their fractions, and the steps that present them."""

    facts: Json
    steps: tuple[Step, ...]

    def __add__(self, other: Findings) -> Findings:
        return Findings({**self.facts, **other.facts}, self.steps + other.steps)

    def to_json(self, lang: str = ENGLISH) -> Json:
        """The facts, with exact values as strings such as "5/12", and `steps`."""
        facts = {name: _plain(fact) for name, fact in self.facts.items()}
        return {**facts, "steps": [step_json(step, lang) for step in self.steps]}


def _plain(fact: object) -> object:
    if isinstance(fact, dict):
        return {str(name): _plain(value) for name, value in fact.items()}
    if isinstance(fact, list | tuple):
        return list(map(_plain, fact))
    return fraction_text(fact) if isinstance(fact, Fraction) else fact


def fraction_text(value: Fraction) -> str:
    """A fraction in full. Unlike `str`, it has no limit on digits."""
    above, below = (f"{Decimal(part):f}" for part in value.as_integer_ratio())
    return above if below == "1" else f"{above}/{below}"


def rounded(value: Number, places: int = 2) -> str:
    """A decimal, after ≈ unless it is exact. A float never counts as exact."""
    scaled = Fraction(value) * 10**places
    text = f"{Decimal(f'{round(scaled)}e-{places}'):f}"
    if isinstance(value, Fraction) and scaled.denominator == 1:
        return text.rstrip("0").rstrip(".") if places else text
    return f"≈{text}"


def percent(chance: Number, places: int = 1) -> str:
    """A chance in per cent."""
    return f"{rounded(chance * 100, places)}%"


def amount_text(value: Number) -> str:
    """A number for people: its fraction if that is short, and its decimal."""
    return _beside_fraction(value, rounded(value))


def chance_text(chance: Number, places: int = 1) -> str:
    """A chance for people: its fraction if that is short, and its per cent."""
    return _beside_fraction(chance, percent(chance, places))


def _beside_fraction(value: Number, decimal: str) -> str:
    if isinstance(value, Fraction) and value.denominator > 1:
        exact = fraction_text(value)
        if len(exact) <= LONGEST_FRACTION_SHOWN:
            return f"{exact} ({decimal})"
    return decimal


def check_range(what: Message, value: int, least: int, most: int) -> int:
    """The value, if it is within its stated limits."""
    if not least <= value <= most:
        raise NotAllowedError(
            say("{what} must be from {least} to {most}.", what=what, least=least, most=most)
        )
    return value
