"""The notations for replies, and which of them a game is written in.

`2B` is two blacks beside `1B1W`, and two cows beside `1A1B`. So a reply is first read in every
notation that it fits, and the other replies of its game then decide.
"""

import re
from collections.abc import Sequence

from lastmatch.core.errors import UnreadableError
from lastmatch.core.text.messages import excerpt, say
from lastmatch.mastermind.rules.board import Board

Counts = tuple[int, int]
Readings = dict[str, Counts]

_ADJECTIVE = "(?:ый|ая|ое|ые|ых|ого|ой|ую)?"
_BLACK = f"blacks?|ч[её]рн{_ADJECTIVE}|must(?:ad?|i)?"
_RED = f"reds?|красн{_ADJECTIVE}|puna(?:ne|st|sed|seid)"
_BULL = "bulls?|бык(?:а|и|ов)?|pull(?:id?|e)?"
_WHITE = f"whites?|бел{_ADJECTIVE}|valge(?:t|d|id)?"
_COW = "cows?|коров[аыу]?|lehm(?:ad?|i)?"

# The marks for a peg in its place, and for one elsewhere.
_MARKS = {
    "black and white": (f"{_BLACK}|[bkч]", f"{_WHITE}|[wcб]"),
    "red and white": (f"{_RED}|[rк]", f"{_WHITE}|[wcб]"),
    "bulls and cows": (f"{_BULL}|[bб]", f"{_COW}|{_WHITE}|[cк]"),
    "A and B": ("a", "b"),
    "signs": (r"\+", "-"),
}
_SIGNED_NUMBERS = "signed numbers"
NOTATIONS = (*_MARKS, _SIGNED_NUMBERS)

_NO_PEGS = {"0", "none", "nothing", "нет", "ничего", "puudub"}
_PAIR = re.compile(r"([0-9]+)\s*[,;/.+\s-]\s*([0-9]+)|([0-9])([0-9])")
_FILLER = re.compile(r"\b(and|и|ja)\b|[,;/&=:]")
_JOINER = re.compile(r"\+|(?<=[^\W\d])-(?=\w+[^\W\d]$)")


def readings(text: str) -> Readings:
    """What a reply in lower case says in each notation that it fits."""
    text = " ".join(text.split()).rstrip(".,;").strip("()[] ")
    if text in _NO_PEGS:
        return dict.fromkeys(NOTATIONS, (0, 0))
    if text == "-":
        return dict.fromkeys(_MARKS, (0, 0)) | {"signs": (0, 1)}
    if pair := _PAIR.fullmatch(text):
        black, white = filter(None, pair.groups())
        return dict.fromkeys(NOTATIONS, (int(black), int(white)))
    text = _FILLER.sub(" ", text)
    if not any(map(str.isalpha, text)):
        counts = _count(text, *_MARKS["signs"])
        name = _SIGNED_NUMBERS if any(map(str.isdigit, text)) else "signs"
        return {name: counts} if counts else {}
    text = _JOINER.sub(" ", text)
    found = {name: _count(text, *marks) for name, marks in _MARKS.items()}
    return {name: counts for name, counts in found.items() if counts}


def _count(text: str, black: str, white: str) -> Counts | None:
    """The counts in a row of marks, or in one mark of each kind with its number on one side."""
    if re.search(r"\d\s+\d", text):
        return None
    # A mark of several letters is a whole word, or "cows" could be spelled out of initials.
    kinds = {"B": black, "W": white}
    short = ""
    for word in re.findall(r"[0-9]+|[^\W\d]+|\S", text):
        whole = [kind for kind, marks in kinds.items() if re.fullmatch(marks, word)]
        spelled = [k for sign in word for k, marks in kinds.items() if re.fullmatch(marks, sign)]
        short += "".join(whole or (spelled if len(spelled) == len(word) else word))
    if re.fullmatch("[BW]+", short):
        return short.count("B"), short.count("W")
    for shape in (r"(?P<count>[0-9]+)(?P<kind>[BW])", r"(?P<kind>[BW])(?P<count>[0-9]+)"):
        if max(map(short.count, kinds)) == 1 and not re.sub(shape, "", short):
            counts = {found["kind"]: int(found["count"]) for found in re.finditer(shape, short)}
            return counts.get("B", 0), counts.get("W", 0)
    return None


def choose(board: Board, reply: Readings, game: Sequence[Readings], text: str) -> Counts:
    """What a reply means, given all the replies of its game. `text` is how it was typed."""
    if set(reply) == {"red and white"} and any(set(r) == {"black and white"} for r in game):
        raise UnreadableError(
            say(
                "These replies have both red and black marks, and sets disagree on which is "
                "which. Write black, then white: 1,2."
            )
        )
    shared = [name for name in reply if all(name in other for other in game)]
    # Failing other signs the board decides: B is black among colours, and a dash is no marks.
    if "bulls and cows" in shared and board.is_bulls_and_cows:
        shared = [name for name in shared if name in ("bulls and cows", "A and B")]
    elif "black and white" in shared:
        shared = ["black and white"]
    first, *others = dict.fromkeys(reply[name] for name in shared or reply)
    if others:
        raise UnreadableError(
            say(
                "The reply “{text}” can mean {one} or {other}. Write it in one of those ways.",
                text=excerpt(text.strip()),
                one="{},{}".format(*first),
                other="{},{}".format(*others[0]),
            )
        )
    return first
