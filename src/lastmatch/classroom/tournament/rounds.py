"""A tournament, and all that can happen to it. Nothing here reads or stores.

Points are never added up and kept. The table is worked out from the games, so none counts twice.
"""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import combinations
from random import Random

from lastmatch.arena.errors import ConflictError, StrangerError
from lastmatch.classroom.tournament.contest import Contest, Play, Roster, Step, stale_move
from lastmatch.classroom.tournament.pairings import Draw, Field, Pair, timetable_length
from lastmatch.classroom.tournament.standings import Score, Standing, standings
from lastmatch.core.text.messages import say

BREAK_MS = 10_000
#: Added to a game's first move, to take in the start and how the last game ended.
FIRST_MOVE_EXTRA_MS = 10_000
#: Not shown on the clock: it covers a move's way over a slow network.
GRACE_MS = 2000
MISSES_TO_SIT_OUT = 2


class Ending(StrEnum):
    """Why a game is over."""

    PLAYED = "played"
    TIME = "time"
    LEFT = "left"
    STOPPED = "stopped"


@dataclass
class Table:
    """Two pupils' two games from one start. The first pupil opens the first game."""

    pupils: Pair
    games: list[Play]
    deadline: int
    endings: list[Ending] = field(default_factory=list)

    @property
    def is_done(self) -> bool:
        return len(self.endings) == 2

    @property
    def mover(self) -> str:
        return self.mover_at(len(self.games) - 1, self.games[-1].ply)

    @property
    def score(self) -> Score:
        won = [
            1 - game.points if leg else game.points
            for leg, game in enumerate(self.games)
            if game.points is not None
        ]
        return Score(self.pupils, (sum(won), len(won) - sum(won)))

    def mover_at(self, leg: int, ply: int) -> str:
        return self.pupils[(leg + ply) % 2]

    def finish_game(self, ending: Ending, loser: str | None = None) -> None:
        """Close the game, and set up the second. Unless played out, it is a draw or `loser`'s."""
        game = self.games[-1]
        if ending is not Ending.PLAYED:
            opener = self.pupils[len(self.games) - 1]
            game.points = 0.5 if loser is None else float(loser != opener)
        self.endings.append(ending)
        if not self.is_done:
            self.games.append(Play(game.positions[:1]))


@dataclass
class Round:
    """A round's start and results. Its `scores` are filled in when it closes."""

    start: str
    byes: tuple[str, ...]
    scores: list[Score] = field(default_factory=list)


@dataclass(frozen=True)
class Turn:
    """Which move is meant. Each number counts from 0."""

    round: int
    leg: int
    ply: int


@dataclass(kw_only=True)
class Tournament(Contest):
    """Swiss with so many `swiss_rounds`, or with None a round robin."""

    swiss_rounds: int | None
    first_start: str
    #: Whether the teacher gave the first start. The later ones are then near it.
    chosen_start: bool = False
    #: When the break ends. It is None during a round, and while too few are there to play.
    next_round_at: int | None = None
    rounds: list[Round] = field(default_factory=list)
    founders: tuple[str, ...] = ()
    #: The latest round's. They stay through the break, for all to see how it ended.
    tables: list[Table] = field(default_factory=list)
    #: Left out of the draws until they ask to come back.
    sitting_out: list[str] = field(default_factory=list)
    #: Left out of the draws until a page of theirs is open again.
    offline: list[str] = field(default_factory=list)
    #: How often each pupil has run out of time since their last move.
    misses: dict[str, int] = field(default_factory=dict)

    # What is so

    @property
    def starts(self) -> list[str]:
        return [each.start for each in self.rounds] or [self.first_start]

    @property
    def in_round(self) -> bool:
        return bool(self.tables) and not self.rounds[-1].scores

    @property
    def present(self) -> list[str]:
        away = {*self.sitting_out, *self.offline}
        return [pupil for pupil in self.entrants if pupil not in away]

    @property
    def planned_rounds(self) -> int:
        planned = self.swiss_rounds or timetable_length(len(self.founders or self.present))
        return max(planned, len(self.rounds), 1)

    def deadlines(self) -> list[int]:
        playing = [table.deadline + GRACE_MS for table in self.tables if not table.is_done]
        return playing if self.next_round_at is None else [self.next_round_at]

    def scores(self) -> list[Score]:
        closed = [score for each in self.rounds for score in each.scores]
        return closed + [table.score for table in self.tables if self.in_round]

    def standings(self, among: Collection[str]) -> list[Standing]:
        byes = (pupil for each in self.rounds for pupil in each.byes)
        return standings([pupil for pupil in self.entrants if pupil in among], self.scores(), byes)

    def table_of(self, pupil: str) -> Table | None:
        return next((table for table in self.tables if pupil in table.pupils), None)

    def concerned(self, before: Contest) -> list[str] | None:
        assert isinstance(before, Tournament)
        if before != replace(
            self, tables=before.tables, misses=before.misses, changed_at=before.changed_at
        ):
            return None
        return [p for table in self.tables if table not in before.tables for p in table.pupils]

    def awaits_server(self, now: int) -> bool:
        return self.is_running and self.next_round_at is not None and now >= self.next_round_at

    def field_to_draw(self, now: int) -> Field | None:
        """The field, if its next round is due."""
        if not self.awaits_server(now):
            return None
        table = self.standings(self.present)
        # Equals are ordered by lot, so that the first bye does not go by the alphabet.
        table.sort(key=lambda line: (line.place, Random(self.seed + line.pupil).random()))
        present = tuple(standing.pupil for standing in table)
        return Field(
            present,
            self.founders or present,
            tuple(score.pupils for score in self.scores()),
            {standing.pupil: standing.points for standing in table},
            self.swiss_rounds,
        )

    def before(self, pupil: str, turn: Turn) -> list[str]:
        """The positions of the game up to a turn of this pupil's, now or earlier in the round."""
        table = self.table_of(pupil)
        if turn.round != len(self.rounds) - 1:
            raise stale_move()
        if table is None:
            raise StrangerError(say("You are not playing in this game."))
        if not (0 <= turn.leg < len(table.games) and 0 <= turn.ply <= table.games[turn.leg].ply):
            raise stale_move()
        if table.mover_at(turn.leg, turn.ply) != pupil:
            raise ConflictError(say("It is not your turn."))
        return table.games[turn.leg].positions[: turn.ply + 1]

    # What pupils do

    def move(self, pupil: str, turn: Turn, step: Step, now: int) -> None:
        """Make a legal move, or do nothing if it has been made already."""
        self.before(pupil, turn)
        table = self.table_of(pupil)
        assert table
        game = table.games[turn.leg]
        if turn.ply < game.ply:
            if game.positions[turn.ply + 1] != step.position:
                raise stale_move()
            return
        self.check_running()
        if game.points is not None:
            raise ConflictError(say("The game is already over."))
        game.advance(step)
        self.misses.pop(pupil, None)
        if game.points is not None:
            table.finish_game(Ending.PLAYED)
        self._wind(table, now)
        self._settle(now)

    def sit_out(self, pupil: str, now: int) -> None:
        """Give up what is left of this round's games, and be left out of the next rounds."""
        if self.over or pupil not in self.entrants or pupil in self.sitting_out:
            return
        self.sitting_out.append(pupil)
        table = self.table_of(pupil)
        while table and not table.is_done:
            table.finish_game(Ending.LEFT, pupil)
        self._settle(now)

    def come_back(self, pupil: str, now: int) -> None:
        if not self.over and pupil in self.sitting_out:
            self.sitting_out.remove(pupil)
            self.misses.pop(pupil, None)
            self._settle(now)

    # What the teacher does

    def end_round(self, number: int, now: int) -> None:
        """Call the unfinished games of this round draws. Another round is left alone."""
        if number != len(self.rounds) - 1 or not self.in_round:
            return
        self._stop_games()
        self._settle(now)

    def end(self, now: int) -> None:
        """Stop here. A round in which no game has ended is dropped, and its bye with it."""
        if self.in_round and not any(table.endings for table in self.tables):
            self.rounds.pop()
            self.tables = []
        if self.in_round:
            self._stop_games()
            self.rounds[-1].scores = [table.score for table in self.tables]
        self.next_round_at = None
        super().end(now)

    # What the server does

    def begin_round(self, drawn_for: Field, draw: Draw, start: str, now: int) -> None:
        """If someone has come or gone since the draw, the round stays due, to be drawn again."""
        if self.field_to_draw(now) != drawn_for:
            return
        self.founders = drawn_for.founders
        self.rounds.append(Round(start, draw.byes))
        self.tables = [Table(pair, [Play([start])], now) for pair in draw.pairs]
        self.next_round_at = None
        self.renew_clocks(now)

    def catch_up(self, roster: Roster, now: int, held_up_ms: int = 0) -> None:
        if self.over:
            return
        self.entrants += [p for p, is_here in roster.items() if is_here and p not in self.entrants]
        self.offline = [pupil for pupil in self.entrants if roster.get(pupil) is False]
        for pupil in self.entrants:
            if pupil not in roster:
                self.sit_out(pupil, now)
        for table in self.tables:
            is_late = now - held_up_ms >= table.deadline + GRACE_MS
            if self.is_running and not table.is_done and is_late:
                self._run_out(table, now)
        self._settle(now)

    def delay(self, ms: int) -> None:
        for table in self.tables:
            table.deadline += ms
        if self.next_round_at is not None:
            self.next_round_at += ms

    def renew_clocks(self, now: int) -> None:
        for table in self.tables:
            table.deadline = now + 1000 * self.seconds + FIRST_MOVE_EXTRA_MS
        if self.next_round_at is not None:
            self.next_round_at = now + BREAK_MS

    def _wind(self, table: Table, now: int) -> None:
        extra_ms = 0 if table.games[-1].ply else FIRST_MOVE_EXTRA_MS
        table.deadline = now + 1000 * self.seconds + extra_ms

    def _run_out(self, table: Table, now: int) -> None:
        late = table.mover
        table.finish_game(Ending.TIME, late)
        self._wind(table, now)
        self.misses[late] = self.misses.get(late, 0) + 1
        if self.misses[late] >= MISSES_TO_SIT_OUT:
            self.sit_out(late, now)

    def _stop_games(self) -> None:
        for table in self.tables:
            while not table.is_done:
                table.finish_game(Ending.STOPPED)

    def _settle(self, now: int) -> None:
        """Close a round whose games are done. Then end, or count down, or wait for pupils."""
        if self.over or not all(table.is_done for table in self.tables):
            return
        if self.in_round:
            self.rounds[-1].scores = [table.score for table in self.tables]
        can_pair = len(self.present) > 1 if self.swiss_rounds else self._have_to_meet(self.present)
        if self._is_complete(can_pair):
            self.end(now)
        elif not can_pair:
            self.next_round_at = None
        elif self.next_round_at is None:
            self.next_round_at = self.clock(now) + BREAK_MS

    def _is_complete(self, can_pair: bool) -> bool:
        """A round robin lasts until all who never missed a round have met."""
        if len(self.rounds) >= self.planned_rounds:
            attended = Counter(pupil for score in self.scores() for pupil in score.pupils)
            attended.update(pupil for each in self.rounds for pupil in each.byes)
            regulars = [
                p for p in attended if attended[p] == len(self.rounds) and p not in self.sitting_out
            ]
            if self.swiss_rounds or not self._have_to_meet(regulars):
                return True
        # If most phones have fallen silent at once, the network is down, and they will be back.
        timed_out = (pupil for pupil, n in self.misses.items() if n >= MISSES_TO_SIT_OUT)
        silent = len({*timed_out, *self.offline})
        return bool(self.rounds) and not can_pair and len(self.present) > max(1, silent)

    def _have_to_meet(self, pupils: list[str]) -> bool:
        met = {frozenset(score.pupils) for score in self.scores()}
        return any(frozenset(pair) not in met for pair in combinations(pupils, 2))
