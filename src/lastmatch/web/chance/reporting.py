"""What the routes for chance and puzzles share."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVarTuple

from pydantic import BaseModel, Field

from lastmatch.core.reports import Findings
from lastmatch.core.verdict import Json
from lastmatch.web import pool

Arguments = TypeVarTuple("Arguments")

Exact = Annotated[str, Field(description="An exact fraction", examples=["5/12"])]


class Explained(BaseModel):
    steps: list[dict[str, Any]] = Field(description="The answer for people: sentences and tables")


async def answer(lang: str, job: Callable[[*Arguments], Findings], *arguments: *Arguments) -> Json:
    """A job's findings, from the pool."""
    return (await pool.quick.run(job, *arguments)).to_json(lang)
