"""Stacks, payouts and finishing orders."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import permutations

from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.reports import check_range
from lastmatch.core.text.fractions import read_fraction
from lastmatch.core.text.messages import excerpt, say
from lastmatch.core.text.numbers import check_numbers, clean, plain_dashes, read_number

MOST_CHIPS = 10**15
PLAYERS = range(3)
ORDERS = {f"{i + 1}{j + 1}{k + 1}": (i, j, k) for i, j, k in permutations(PLAYERS)}

Stacks = tuple[int, ...]
Chips = str | Sequence[int]
Payouts = str | Sequence[Fraction | float]

_UNIT = "[$€£₽%]"
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,_'’\s]\d{3})+(\.\d+)?")


def read_stacks(given: Chips) -> Stacks:
    """Three stacks, from `1 2 3`, `1,2,3`, `1,500 2k 1.5M` or `1 500; 2 000; 300`."""
    if isinstance(given, str):
        stacks = tuple(map(_read_stack, _amounts(given)))
    else:
        stacks = check_numbers(given)
    if len(stacks) != len(PLAYERS):
        raise UnreadableError(say("Give three stacks, not {count}.", count=len(stacks)))
    for player, stack in enumerate(stacks, 1):
        if not stack:
            raise NotAllowedError(say("The stack of player {player} is empty.", player=player))
        check_range(say("A stack"), stack, 1, MOST_CHIPS)
    return stacks


def read_payouts(given: Payouts) -> tuple[Fraction, ...]:
    """The prizes for first, second and third place. Those left out are 0."""
    amounts: Sequence[str | Fraction | float] = given
    if isinstance(given, str):
        amounts = _prizes(_without_unit(plain_dashes(given)))
    check_range(say("The number of prizes"), len(amounts), 1, len(PLAYERS))
    payouts = tuple(map(read_fraction, amounts))
    if not all(0 <= payout <= MOST_CHIPS for payout in payouts):
        raise NotAllowedError(say("A prize must be from 0 to {most}.", most=MOST_CHIPS))
    return payouts + (Fraction(0),) * (len(PLAYERS) - len(payouts))


def _read_stack(word: str) -> int:
    """Poker players write 300k and 1.5M. `1.500k` is as unclear as `1.500`."""
    if not re.fullmatch(r"[0-9]{1,15}((\.[0-9]{1,2})?[kK]|(\.[0-9]{1,6})?[mM])", word):
        return read_number(word)
    return int(Fraction(word[:-1]) * (1_000 if word[-1] in "kK" else 1_000_000))


def _without_unit(text: str) -> str:
    """Prizes without their currency or per cent sign, which may also be all that parts them."""
    units = sorted(set(re.findall(_UNIT, text)))
    if len(units) > 1:
        raise UnreadableError(say("Give all prizes in one unit, not in {units}.", units=units))
    return re.sub(_UNIT, " ", text).strip()


def _prizes(text: str) -> list[str]:
    """Poker players write a split as 50/30/20 or 50-30-20, and others as 1/2 1/3 1/6."""
    shares = re.split(r"[\s,;]+", text)
    fractions = [re.fullmatch(r"(\d{1,9})/(\d{1,9})", share) for share in shares if share != "0"]
    if len(shares) > 1 and all(found and int(found[1]) < int(found[2]) for found in fractions):
        return shares
    # Prizes do not rise, so each of 1/2, 12,50 and 1 500 may well be one number.
    pair = re.fullmatch(r"(\d{1,9})[/,](\d{1,2})", text) or re.match(r"([1-9]\d?) (\d{3})\b", text)
    if pair and int(pair[1]) < int(pair[2]):
        raise UnreadableError(
            say(
                "“{text}” may be one prize or two. Write amounts like 1500 or 0.5, "
                "and put semicolons between them.",
                text=pair.group(),
            )
        )
    return _amounts(_prize_list(re.sub(r"/|(?<=\d)-(?=\d)", ";", text)))


def _prize_list(text: str) -> str:
    """Prizes do not rise, so `700,300` is two of them, and `1,250,500` is one."""
    if not re.fullmatch(r"[1-9]\d{0,2}(,[1-9]\d\d){1,2}", text):
        return text
    parts = list(map(int, text.split(",")))
    return text.replace(",", ";" if parts == sorted(parts, reverse=True) else "")


def _amounts(text: str) -> list[str]:
    """The amounts in a list, without the marks between their thousands."""
    body = re.sub(r"(?<=\d)[\u00a0\u2007\u2009\u202f](?=\d{3})", "_", clean(text).strip("()[] "))
    if re.search(r"^[;,]|[;,]\s*[;,]", body.rstrip(";, ")):
        raise UnreadableError(say("An amount is missing in “{text}”.", text=excerpt(body)))
    if ";" in body:
        words = [word.strip() for word in body.split(";")]
    else:
        words = [word.strip(",") for word in body.split()]
        if len(words) == 1 and "," in body:
            words = body.split(",")
            if _THOUSANDS.fullmatch(body) and (len(words) != 3 or ",0" in body):
                words = [body]
    for word in words:
        if re.fullmatch(r"0\d\d|[1-9]\d{0,2}\.\d{3}", word):
            raise UnreadableError(
                say("“{text}” is unclear. Write amounts like 1,500 or 1500.", text=excerpt(word))
            )
    return [
        re.sub(r"[^\d.]", "", word) if _THOUSANDS.fullmatch(word) else word
        for word in words
        if word
    ]
