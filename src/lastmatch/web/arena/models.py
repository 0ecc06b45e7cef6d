"""The shapes of the online API. Times are in milliseconds, and pairs have the first mover first."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from lastmatch.arena.matches.match import Kind, Reason, Status
from lastmatch.arena.matches.moves import SentMove

MOST_SECONDS = 3 * 3600

Words = Annotated[str, Field(max_length=10_000)]
Secret = Annotated[str, Field(max_length=1000)]


class Player(BaseModel):
    id: str
    name: str
    rating: int
    games: int = Field(description="How many rated games they have finished")
    provisional: bool
    guest: bool = Field(description="They have no password")
    bot: bool


class SignedIn(Player):
    token: str


class Credentials(BaseModel):
    name: Words
    password: Secret


class Account(Credentials):
    old_password: Secret = Field("", description="Needed once there is one")


class Leaderboard(BaseModel):
    players: list[Player]


class PastRating(BaseModel):
    number: int
    match: str
    at: int
    rating: float
    deviation: float
    volatility: float


class PastRatings(BaseModel):
    ratings: list[PastRating]


class Seek(BaseModel):
    rated: bool = True


class Standing(BaseModel):
    match: str | None
    waited_ms: int
    offer_bot: bool = Field(description="Nobody has come for a while")


class Invitation(BaseModel):
    game: Words = Field("21", examples=["nim"])
    position: Words | None = Field(None, examples=["3 5 7"])
    misere: bool = False
    seconds: int | None = Field(None, ge=10, le=MOST_SECONDS, description="For each player")
    first: bool | None = Field(None, description="Whether you move first; by default it is drawn")


class BotChallenge(BaseModel):
    level: Literal["easy", "medium", "hard"] = "medium"


class Move(BaseModel):
    ply: int = Field(description="The number of moves made so far")
    to: Words = Field(examples=["2 5 7"])
    thought_ms: int | None = Field(None, ge=0, description="The rest of the turn counts as lag")
    undos: int | None = Field(None, description="From the match that this move answers")

    def sent(self) -> SentMove:
        return SentMove(self.ply, self.to, self.thought_ms, self.undos)


class Match(BaseModel):
    id: str
    version: int = Field(description="Rises with each change")
    ply: int
    status: Status
    kind: Kind
    rated: bool
    game: str
    misere: bool
    position: str
    positions: list[str] = Field(description="The start, and then the position after each move")
    players: list[str | None]
    turn: str | None
    seconds: int | None
    clocks_ms: list[int] | None
    clock_runs: bool
    first_move_ms: int | None = Field(description="Until the game is aborted for lack of a move")
    claim_ms: list[int | None] = Field(
        description="For a player who left: until they can lose by it"
    )
    offers: list[bool] = Field(description="Who asks for an undo, or after the game for a rematch")
    declined: list[bool] = Field(description="Whose offer has just been turned down")
    rematch_seen: bool = Field(description="The one who is offered a rematch has the socket open")
    undos: int
    winner: str | None
    reason: Reason | None
    ratings: list[int | None] = Field(description="Before the game, once it has been rated")
    rating_changes: list[int | None]
    rematch: str | None
    created_at: int


class PastMatches(BaseModel):
    matches: list[Match]
    names: dict[str, str]
    next: str | None = Field(description="Give it as `before` for the next page")


class Export(BaseModel):
    format: str
    version: int
    player: Player
    ratings: list[PastRating]
    matches: list[Match]
    names: dict[str, str] = Field(description="By player id. A deleted player has none")
