"""What the page "Invent a game" asks of the pool."""

from contextlib import suppress

from lastmatch.core.budget import Budget
from lastmatch.core.errors import InputError, OutOfBudgetError
from lastmatch.core.verdict import Json

MEGABYTES = 512
MOST_CHARACTERS_OFFERED = 1_000_000


def report(text: str, misere: bool, seconds: float, lang: str) -> Json:
    """The discovery with its files, or `mistake`: the cause, and its place if it has one."""
    # Imported first, so that a cold worker loses none of the budget to it.
    import z3  # noqa: F401

    from lastmatch.discover.pipeline import find
    from lastmatch.discover.reading import read_rules
    from lastmatch.discover.subjects import subject_of

    try:
        found = find(subject_of(read_rules(text), misere, None), Budget(seconds, MEGABYTES))
    except InputError as error:
        place = {name: getattr(error, name, None) for name in ("line", "column")}
        return {"mistake": {"text": error.message.render(lang), **place}}
    files = {}
    if found.status == "proved":
        files["certificate"] = found.certificate()
        with suppress(OutOfBudgetError):
            files["python"] = found.python(Budget(seconds, MEGABYTES))
    offered = {kind: file for kind, file in files.items() if len(file) <= MOST_CHARACTERS_OFFERED}
    return found.to_page(lang) | {"files": offered}
