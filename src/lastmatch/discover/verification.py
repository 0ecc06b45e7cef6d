"""The answer to "does this certificate prove its rule for this game?"."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from lastmatch.core.budget import Budget
from lastmatch.core.errors import NotAllowedError, UnreadableError
from lastmatch.core.languages import ENGLISH
from lastmatch.core.messages import Message, say
from lastmatch.core.text_files import read_text
from lastmatch.core.verdict import Json
from lastmatch.discover.check.certificate import MOST_CHARACTERS, RejectedError, checked_proof
from lastmatch.discover.show.words import sentence
from lastmatch.discover.subjects import Subject


@dataclass(frozen=True, repr=False)
class Verification:
    """True if the certificate is `valid`. Printing it says what is proved, or what is wrong."""

    valid: bool
    _detail: Message

    def __bool__(self) -> bool:
        return self.valid

    @property
    def rule(self) -> str | None:
        """The rule that was proved, in English."""
        return str(self._detail) if self.valid else None

    @property
    def reason(self) -> str | None:
        """Why the certificate was rejected, in English."""
        return None if self.valid else str(self._detail)

    def render(self, lang: str = ENGLISH) -> str:
        """The result in a sentence or two."""
        if self.valid:
            return say("Valid. For all sizes: on your turn, {rule}.", rule=self._detail).render(
                lang
            )
        return say("Rejected. {reason}", reason=self._detail).render(lang)

    def to_json(self, lang: str = ENGLISH) -> Json:
        """The object that `lastmatch verify --json` prints."""
        detail = self._detail.render(lang)
        rule, reason = (detail, None) if self.valid else (None, detail)
        return {"valid": self.valid, "rule": rule, "reason": reason}

    def __repr__(self) -> str:
        return self.render()


def check(certificate: str | Path, subject: Subject, budget: Budget) -> Verification:
    """Check every obligation afresh. The rule that is reported is the one that was checked."""
    if subject.rules is None:
        raise NotAllowedError(say("Only a game that is stated as rules can be proved."))
    if not isinstance(certificate, str | Path):
        raise UnreadableError(say("Give a certificate as its text, or as a pathlib.Path."))
    text = read_text(certificate, MOST_CHARACTERS) if isinstance(certificate, Path) else certificate
    try:
        proof = checked_proof(text, subject.rules, subject.misere, budget)
    except RejectedError as rejected:
        return Verification(False, rejected.message)
    return Verification(True, sentence(proof.rule))
