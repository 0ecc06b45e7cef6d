"""A *target* is a parser with some inputs that it reads, and what must hold of any other input."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from lastmatch.core.errors import InputError, OutOfBudgetError
from lastmatch.core.text.languages import LANGUAGES
from lastmatch.core.text.messages import Message

FINDINGS = Path(__file__).parent / "findings"
LONGEST_REFUSAL = 5_000


@dataclass(frozen=True)
class Target:
    """`read` gives what the bytes mean, and asserts whatever else must hold of that."""

    read: Callable[[bytes], object]
    seeds: Sequence[bytes]

    def check(self, data: bytes) -> object:
        """The result, or None for a refusal that can be shown. Anything else raises."""
        try:
            return self.read(data)
        except (InputError, OutOfBudgetError) as error:
            check_shown(error.message, LONGEST_REFUSAL)
            return None


def typed(read: Callable[[str], object], seeds: Sequence[str]) -> Target:
    """A parser of text, which gets bytes that are not UTF-8 as a command's arguments do."""
    return Target(
        lambda data: read(data.decode(errors="surrogateescape")), [*map(str.encode, seeds)]
    )


def saved(read: Callable[[Path], object], seeds: Sequence[str]) -> Target:
    """A parser of files."""

    def read_saved(data: bytes) -> object:
        with scratch_file(data) as path:
            return read(path)

    return Target(read_saved, [*map(str.encode, seeds)])


@contextmanager
def scratch_file(data: bytes) -> Iterator[Path]:
    """A file with these bytes, alone in its folder."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input")
        path.write_bytes(data)
        yield path


def check_shown(message: Message, longest: float = float("inf")) -> None:
    """The message can be written as UTF-8 in every language."""
    for lang in LANGUAGES:
        assert 0 < len(message.render(lang).encode().decode()) <= longest, message.id


def check_reads_back(read: Callable[[str], object], text: str, value: object) -> None:
    """What the program writes, it reads as the same value."""
    try:
        assert read(text) == value, f"{text!r:.200} reads back as something else"
    except InputError as error:
        raise AssertionError(f"{text!r:.200} is written, but refused: {error}") from None
